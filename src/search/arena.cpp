#include "search/arena.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <span>
#include <utility>

#include "moves/blocks.hpp"
#include "search/recombine.hpp"
#include "tasks/parallel.hpp"

namespace spinodal {
namespace {

constexpr std::size_t drafts_per_bout = 2;
/// The drafts, the contraction and the polishing of the winners.
constexpr double cycles_around_a_bout = 4;
constexpr NodeId most_nodes_never_contracted = 200;
/// Where the marks agree on too little to shrink a system this much, its structure is weak and
/// their agreement mostly chance. It then stays whole, up to a cost.
constexpr double least_shrinkage = 3;
constexpr std::size_t highest_whole_cost = 300'000;
/// A bout in an arena this many times smaller costs no more than its drafts.
constexpr double brief_shrinkage = 30;

double cycles_allowed(Effort effort, std::size_t cost) {
  if (effort == Effort::fast) return 0;
  const double cycles = 2.5e5 / std::pow(static_cast<double>(cost) + 1, 0.62);
  return (effort == Effort::strong ? 10 : 1) * std::clamp(cycles, 10.0, 700.0);
}

class Campaign {
 public:
  Campaign(const Problem& problem, Ledger& ledger, double& spent, Random random)
      : problem_(problem),
        ledger_(ledger),
        spent_(spent),
        random_(random),
        winners_{ledger.best()} {}

  void hold(const Bout& bout) {
    const SpinSystem& system = problem_.system();
    // Tight limits leave single spins no move, so most bouts widen them.
    const bool loosened = system.constrained() && bouts_ % 4 % 3 != 0;
    const SpinSystem explored =
        loosened ? system.with_limits(system.limits().loosened(random_)) : system;
    std::vector<State> marks = ledger_.run(drafts_per_bout, [&](std::size_t, Drive& drive) {
      return problem_.settle(draft(problem_, explored, drive), drive);
    });
    if (!ledger_.open()) return;
    marks.insert(marks.begin(), winners_.begin(), winners_.end());
    Arena arena = arena_of(explored, marks);
    arena.loosened = loosened;
    arena.bout = bouts_++;
    const std::vector<State> found = bout(arena);
    crown(ledger_.run(found.size(), [&](std::size_t place, Drive& drive) {
      return polished(arena, found[place], drive);
    }));
    spent_ += cycles_around_a_bout;
  }

 private:
  Arena arena_of(const SpinSystem& explored, std::span<const State> marks) {
    Overlay overlay(explored.size());
    for (const State& mark : marks) overlay.add(mark.spins);
    Arena arena{problem_, ledger_, spent_, overlay.pieces(explored.links()), explored};
    arena.system = explored.contracted(arena.blocks);
    if (explored.size() <= most_nodes_never_contracted ||
        (arena.shrinkage() < least_shrinkage && explored.cost() <= highest_whole_cost)) {
      arena.blocks = {singletons(explored.size()), explored.size()};
      arena.system = explored;
    }
    for (const State& mark : marks) {
      arena.starts.push_back(evaluate(arena.system, spins_of_blocks(arena.blocks, mark.spins)));
    }
    arena.offset = problem_.offset() + marks[0].energy - arena.starts[0].energy;
    arena.random = Random(random_());
    return arena;
  }

  /// Overlays a winner on the last one, and frees the nodes that their blocks held.
  State polished(const Arena& arena, const State& winner, Drive& drive) const {
    const State merged = merge(arena.system, winner, arena.starts[0], problem_.cooling(), drive);
    return polish(problem_, spins_of_nodes(arena.blocks, merged.spins), drive);
  }

  /// A line of winners that stalls meets the best state of the earlier lines, and when it stalls
  /// again makes way for a new line.
  void crown(std::vector<State> contenders) {
    if (contenders.empty()) return;
    std::ranges::stable_sort(contenders, {}, &State::energy);
    if (winners_.empty() || contenders[0].energy < winners_[0].energy - problem_.least_gain()) {
      winners_ = std::move(contenders);
    } else if (champion_) {
      winners_ = {std::move(contenders[0]), std::move(*champion_)};
      std::ranges::stable_sort(winners_, {}, &State::energy);
      champion_.reset();
    } else {
      champion_ = ledger_.best();
      winners_.clear();
    }
  }

  const Problem& problem_;
  Ledger& ledger_;
  double& spent_;
  Random random_;
  std::uint64_t bouts_ = 0;
  std::vector<State> winners_;  ///< Best first.
  std::optional<State> champion_;
};

}  // namespace

double Arena::shrinkage() const {
  return static_cast<double>(problem.system().cost() + 1) / static_cast<double>(system.cost() + 1);
}

// Spins of an arena are no answer, so they pass through the ledger without an energy.
std::vector<State> Arena::run(std::size_t count, double cycles, const Task& task) {
  std::vector<State> states =
      ledger.run(count, [&](std::size_t place, Drive& drive) { return State{task(place, drive)}; });
  if (states.size() < count) return {};
  spent += static_cast<double>(count) * cycles / shrinkage();
  parallel_ranges(count, 1 + 20'000 / (system.cost() + 1), [&](std::size_t begin, std::size_t end) {
    for (std::size_t place = begin; place < end; ++place) {
      states[place] = evaluate(system, std::move(states[place].spins));
    }
  });
  return states;
}

void Arena::submit(const State& state) {
  if (shrinkage() > brief_shrinkage) return;
  if (state.energy + offset >= ledger.best().energy + problem.offset()) return;
  ledger.run(1, [&](std::size_t, Drive& drive) {
    return problem.settle(spins_of_nodes(blocks, state.spins), drive);
  });
}

// Tasks differ too much in cost for an effort to be a count of them. It is a number of cycles, and
// ends with the bout that reaches it.
Solution search_in_bouts(const Problem& problem, const SolveOptions& options,
                         const Deadline& deadline, const Bout& bout) {
  const bool by_effort = !options.budget.work && !options.budget.time_limit;
  const double allowed = cycles_allowed(options.budget.effort, problem.system().cost());
  double spent = 0;
  SolveOptions watched = options;
  if (by_effort && options.run.on_progress) {
    watched.run.on_progress = [&](const Progress& progress) {
      options.run.on_progress({spent < allowed ? spent / allowed : 1, progress.best_energy});
    };
  }
  Ledger ledger(problem, watched, deadline, std::numeric_limits<std::uint64_t>::max());
  ledger.run(1, [&](std::size_t, Drive& drive) { return first_pass(problem, drive); });
  Campaign campaign(problem, ledger, spent, Random(~options.run.seed));
  while (ledger.open() && (!by_effort || spent < allowed)) campaign.hold(bout);
  Solution solution = ledger.solution();
  if (ledger.open()) solution.stopped_by = StopReason::effort;
  return solution;
}

}  // namespace spinodal
