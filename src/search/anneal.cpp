// A lineage breeds from its two best states until it stalls. It then marries the last lineage that
// stalled at the same rank and goes on a rank higher, or, if there is none, waits for one while a
// new lineage takes its place. A state of rank r thus draws on 2^r independent searches.
#include "search/anneal.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "search/ledger.hpp"
#include "search/recombine.hpp"

namespace spinodal {
namespace {

constexpr std::size_t brood = 2;
constexpr std::size_t most_lineages = 16;

struct Lineage {
  std::vector<State> parents{};  ///< Best first.
  unsigned rank = 0;
  unsigned stalls = 0;

  void adopt(std::span<State> children) {
    parents.resize(std::min<std::size_t>(parents.size(), 1));
    parents.insert(parents.begin(), std::make_move_iterator(children.begin()),
                   std::make_move_iterator(children.end()));
    std::ranges::stable_sort(parents, {}, &State::energy);
    parents.resize(2);
  }
};

class Tournament {
 public:
  Tournament(State first, double least_gain) : least_gain_(least_gain) {
    lineages_.emplace_back().parents.push_back(std::move(first));
  }

  /// More run side by side as the search grows long, which lets it use more cores.
  const std::vector<Lineage>& lineages_after(std::uint64_t work) {
    lineages_.resize(std::clamp<std::size_t>(work / 32, 1, most_lineages));
    return lineages_;
  }

  void advance(std::span<State> children) {
    for (std::size_t index = 0; index < children.size() / brood; ++index) {
      Lineage& lineage = lineages_[index];
      const double before = lineage.parents.empty() ? State().energy : lineage.parents[0].energy;
      lineage.adopt(children.subspan(index * brood, brood));
      lineage.stalls = lineage.parents[0].energy < before - least_gain_ ? 0 : lineage.stalls + 1;
      if (lineage.stalls > 0 + lineage.rank * 0.5) marry_or_wait(lineage);
    }
  }

 private:
  void marry_or_wait(Lineage& lineage) {
    if (auto partner = waiting_.extract(lineage.rank)) {
      lineage.adopt({&partner.mapped(), 1});
      ++lineage.rank;
      lineage.stalls = 0;
    } else {
      waiting_[lineage.rank] = std::move(lineage.parents[0]);
      lineage = {};
    }
  }

  double least_gain_;
  std::vector<Lineage> lineages_;
  std::map<unsigned, State> waiting_;
};

/// Small graphs get many tasks, since their optimum is within reach and each task is cheap.
std::uint64_t annealing_work(Effort effort, std::size_t cost) {
  if (effort == Effort::fast) return 1;
  const double tasks = std::clamp(1e5 / std::pow(static_cast<double>(cost) + 1, 0.62), 4.0, 200.0);
  return 1 +
         brood * static_cast<std::uint64_t>((effort == Effort::strong ? 10 : 1) * tasks / brood);
}

}  // namespace

Solution anneal(const Problem& problem, const SolveOptions& options, const Deadline& deadline) {
  const SpinSystem& system = problem.system();
  Ledger ledger(problem, options, deadline, annealing_work(options.budget.effort, system.cost()));
  std::vector<State> first =
      ledger.run(1, [&](std::size_t, Drive& drive) { return first_pass(problem, drive); });
  Tournament tournament(std::move(first[0]),
                        1e-5 * problem.unit() * static_cast<double>(system.links().entry_count()));
  while (ledger.open()) {
    const std::vector<Lineage>& lineages = tournament.lineages_after(ledger.work());
    std::vector<State> children =
        ledger.run(brood * lineages.size(), [&](std::size_t place, Drive& drive) {
          return recombine(problem, lineages[place / brood].parents, drive);
        });
    tournament.advance(children);
  }
  return ledger.solution();
}

}  // namespace spinodal
