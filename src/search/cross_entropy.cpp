// Labels are arbitrary, so what is learned is the chance that the ends of each link stay together.
//
// The textbook method tosses a coin for each link, and its communities are the connected pieces.
// That cannot learn from polished partitions, which keep so many links that a stray one joins any
// two communities. But the chance of being apart is a distance, so a draw for polishing grows balls
// of random radius around random centres. A centre then keeps each free neighbour with the chance
// of their link, and chances of 0 and 1 give back their partition.
#include "search/cross_entropy.hpp"

#include <algorithm>
#include <iterator>
#include <string>
#include <utility>

#include "search/arena.hpp"
#include "search/elite.hpp"
#include "search/multilevel.hpp"
#include "spinodal/errors.hpp"
#include "tasks/parallel.hpp"

namespace spinodal {
namespace {

Labels grow_balls(const Adjacency& links, std::span<const double> chances, Random& random) {
  Labels centres = singletons(links.node_count());
  random.shuffle(centres);
  Labels balls(links.node_count(), no_label);
  std::vector<std::pair<NodeId, double>> reached;
  for (const NodeId centre : centres) {
    if (balls[centre] != no_label) continue;
    balls[centre] = centre;
    reached.assign(1, {centre, random.uniform()});
    for (std::size_t next = 0; next < reached.size(); ++next) {
      const auto [node, radius] = reached[next];
      for (std::size_t entry = links.offsets[node]; entry < links.offsets[node + 1]; ++entry) {
        const NodeId other = links.targets[entry];
        const double radius_left = radius - (1 - chances[entry]);
        if (radius_left < 0 || balls[other] != no_label) continue;
        balls[other] = centre;
        reached.emplace_back(other, radius_left);
      }
    }
  }
  return balls;
}

Draw links_kept(const Adjacency& links, std::span<const Label> spins) {
  Draw kept(links.entry_count());
  for (NodeId node = 0; node < links.node_count(); ++node) {
    for (std::size_t entry = links.offsets[node]; entry < links.offsets[node + 1]; ++entry) {
      kept[entry] = static_cast<std::uint8_t>(spins[node] == spins[links.targets[entry]]);
    }
  }
  return kept;
}

/// One coin for each linked pair, in the row of its higher node.
template <class Visit>
void for_each_coin(const Adjacency& links, Visit visit) {
  for (NodeId node = 0; node < links.node_count(); ++node) {
    for (const NodeId other : links.neighbours(node)) {
      if (other < node) visit(node, other);
    }
  }
}

Labels pieces_kept(const Adjacency& links, const Draw& coins) {
  EdgeList kept{links.node_count()};
  auto coin = coins.begin();
  for_each_coin(links, [&](NodeId node, NodeId other) {
    if (*coin++ != 0) kept.add(node, other);
  });
  return connected_components(Graph(std::move(kept)).links()).labels;
}

/// A step diverges with the square of the smoothing, so the tolerance follows that.
LearningRule rule_of(const CrossEntropyOptions& options) {
  const double step = std::max(options.smoothing, 1e-3);
  return {.elite_share = options.elite_share.value_or(options.polish ? 0.25 : 0.1),
          .smoothing = options.smoothing,
          .tolerance = (options.polish ? 4e-3 : 1e-3) * step * step,
          .patience = options.polish ? 1U : 3U};
}

/// Learns one distribution after another, and keeps the record of their rounds.
class LinkLearning {
 public:
  LinkLearning(const Problem& problem, const CrossEntropyOptions& options, const Deadline& deadline)
      : problem_(problem), options_(options), deadline_(deadline), learner_({}, rule_of(options)) {
    constexpr std::size_t most = CrossEntropyOptions::most_samples;
    if (options.samples && (*options.samples < 2 || *options.samples > most)) {
      throw UsageError("a round takes from 2 to " + std::to_string(most) + " samples");
    }
  }

  /// Polished draws are all good, so a few are enough to learn from. The chances start low, since
  /// polishing joins what a draw leaves apart more easily than it parts what a draw has joined.
  std::vector<State> learn_arena(Arena& arena) {
    const Adjacency& links = arena.system.links();
    const std::size_t count = options_.samples.value_or(arena.whole() ? 12 : 8);
    std::vector<State> winners;
    for (restart(std::vector(links.entry_count(), 0.2)); !converged();) {
      std::vector<State> samples = arena.run(count, 0.7, [&](std::size_t, Drive& drive) {
        Labels spins = grow_balls(links, learner_.chances(), drive.random);
        cycle(arena.system, spins, quench, drive);
        return spins;
      });
      if (samples.empty()) return {};
      learn(samples, arena.offset, arena.ledger,
            [&](std::size_t place) { return links_kept(links, samples[place].spins); });
      std::ranges::move(samples, std::back_inserter(winners));
      std::ranges::stable_sort(winners, {}, &State::energy);
      winners.resize(2);
      arena.submit(winners[0]);
    }
    return winners;
  }

  /// Each node starts by keeping about one link: more would join nearly all nodes in one piece.
  Solution run_textbook(const SolveOptions& options) {
    const Adjacency& links = problem_.system().links();
    const std::size_t count = options_.samples.value_or(
        std::clamp<std::size_t>(20'000'000 / (problem_.system().cost() + 1), 20, 300));
    const Effort effort = options.budget.effort;
    const std::size_t rounds = effort == Effort::fast ? 1 : effort == Effort::normal ? 50 : 500;
    Ledger ledger(problem_, options, deadline_, rounds * count);
    if (const auto& initial = problem_.initial()) {
      ledger.run(1, [&](std::size_t, Drive& drive) { return problem_.settle(*initial, drive); });
    }
    std::vector<double> chances;
    for_each_coin(links, [&](NodeId node, NodeId other) {
      chances.push_back(1.3 /
                        static_cast<double>(1 + std::max(links.degree(node), links.degree(other))));
    });
    for (restart(chances); ledger.open();) {
      if (converged()) restart(chances);
      // A task returns only its partition, so its coins are tossed again to be learned from.
      const Random streams = Random(~options.run.seed).stream(ledger.work());
      const auto toss = [&](std::size_t place) {
        Random random = streams.stream(place);
        return learner_.draw(random);
      };
      const std::vector<State> samples = ledger.run(count, [&](std::size_t place, Drive& drive) {
        return problem_.settle(pieces_kept(links, toss(place)), drive);
      });
      if (samples.size() == count) learn(samples, problem_.offset(), ledger, toss);
    }
    return ledger.solution();
  }

  std::vector<CrossEntropyRound> take_rounds() { return std::move(rounds_); }

 private:
  void restart(std::vector<double> chances) {
    learner_ = {std::move(chances), rule_of(options_)};
    restarts_ = rounds_.empty() ? 0 : restarts_ + 1;
    first_round_ = rounds_.size();
  }

  /// Among ties the elite can drift for ever, so the rounds have a limit too.
  [[nodiscard]] bool converged() const {
    const auto rounds = static_cast<double>(rounds_.size() - first_round_);
    return learner_.stands_still() ||
           rounds * std::max(options_.smoothing, 0.05) >= (options_.polish ? 12 : 100);
  }

  void learn(std::span<const State> samples, double offset, const Ledger& ledger,
             const std::function<Draw(std::size_t)>& draw_of) {
    std::vector<Draw> draws(samples.size());
    std::vector<double> energies(samples.size());
    const std::size_t grain = 1 + 20'000 / (learner_.chances().size() + 1);
    parallel_ranges(samples.size(), grain, [&](std::size_t begin, std::size_t end) {
      for (std::size_t place = begin; place < end; ++place) {
        draws[place] = draw_of(place);
        energies[place] = samples[place].energy;
      }
    });
    const LearningRound round = learner_.learn(draws, energies);
    rounds_.push_back(
        {{deadline_.seconds(), ledger.work(), ledger.best().energy + problem_.offset()},
         restarts_,
         round.threshold + offset,
         round.entropy,
         round.divergence});
  }

  const Problem& problem_;
  const CrossEntropyOptions& options_;
  const Deadline& deadline_;
  EliteLearner learner_;
  std::vector<CrossEntropyRound> rounds_;
  std::size_t first_round_ = 0;  ///< Of the present distribution.
  std::uint64_t restarts_ = 0;
};

}  // namespace

Solution cross_entropy(const Problem& problem, const SolveOptions& options,
                       const Deadline& deadline) {
  LinkLearning learning(problem, options.cross_entropy, deadline);
  Solution solution =
      options.cross_entropy.polish
          ? search_in_bouts(problem, options, deadline,
                            [&](Arena& arena) { return learning.learn_arena(arena); })
          : learning.run_textbook(options);
  solution.rounds = learning.take_rounds();
  return solution;
}

}  // namespace spinodal
