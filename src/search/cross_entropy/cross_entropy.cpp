// The cross-entropy method (Rubinstein, "The cross-entropy method for combinatorial and continuous
// optimization", 1999): draw partitions, and move the distribution towards the best of them. Labels
// are arbitrary, so what is learned is the chance that the ends of each link stay together.
//
// The textbook method tosses a coin for each link, and its communities are the connected pieces.
// That cannot learn from polished partitions, which keep so many links that a stray one joins any
// two communities. But the chance of being apart is a distance, so a draw for polishing grows balls
// of random radius around random centres. A centre then keeps each free neighbour with the chance
// of their link, and chances of 0 and 1 give back their partition.
#include <algorithm>
#include <string>
#include <utility>

#include "multilevel/cycle.hpp"
#include "search/core.hpp"
#include "search/cross_entropy/elite.hpp"
#include "search/dense/dense_search.hpp"
#include "spinodal/errors.hpp"

namespace spinodal {
namespace {

/// There is a chance for each end of each link.
Labels grow_balls(const SpinSystem& system, std::span<const double> chances, Random& random) {
  Labels centres = singletons(system.size());
  random.shuffle(centres);
  Labels balls(system.size(), no_label);
  std::vector<std::pair<NodeId, double>> reached;
  for (const NodeId centre : centres) {
    if (balls[centre] != no_label) continue;
    balls[centre] = centre;
    reached.assign(1, {centre, random.uniform()});
    for (std::size_t next = 0; next < reached.size(); ++next) {
      const auto [node, radius] = reached[next];
      std::size_t end = system.first_link_end(node);
      system.for_each_link(node, [&](NodeId other, double) {
        const double radius_left = radius - (1 - chances[end++]);
        if (radius_left < 0 || balls[other] != no_label) return;
        balls[other] = centre;
        reached.emplace_back(other, radius_left);
      });
    }
  }
  return balls;
}

Draw links_kept(const SpinSystem& system, std::span<const Label> spins) {
  Draw kept(system.link_ends());
  auto end = kept.begin();
  for (NodeId node = 0; node < system.size(); ++node) {
    system.for_each_link(node, [&](NodeId other, double) { *end++ = spins[node] == spins[other]; });
  }
  return kept;
}

/// The textbook method has one coin for each linked pair.
void for_each_pair(const SpinSystem& system, auto visit) {
  for (NodeId node = 0; node < system.size(); ++node) {
    system.for_each_link(node, [&](NodeId other, double) {
      if (other < node) visit(node, other);
    });
  }
}

Labels pieces_kept(const SpinSystem& system, const Draw& coins) {
  EdgeList kept{system.size()};
  auto coin = coins.begin();
  for_each_pair(system, [&](NodeId node, NodeId other) {
    if (*coin++ != 0) kept.add(node, other);
  });
  return connected_components(Graph(std::move(kept)).links()).labels;
}

/// Learns one distribution after another, and keeps the record of their rounds.
struct Learning {
  Search& search;
  LearningRule rule;
  std::optional<std::size_t> samples;
  std::vector<CrossEntropyRound> rounds{};
  std::uint64_t restarts = 0;

  std::vector<State> learn_core(Core& core) {
    const SearchParameters& parameters = search.problem.parameters;
    const std::size_t count =
        samples.value_or(core.whole() ? parameters.samples_if_whole : parameters.samples);
    Parents best(Islands::pair);
    EliteLearner learner(std::vector(core.system.link_ends(), parameters.first_chance), rule);
    while (!learner.converged()) {
      std::vector<State> drawn =
          core.generation(count, parameters.sample_cost, [&](std::size_t, Task& task) {
            return cycle(core.system, grow_balls(core.system, learner.chances(), task.random),
                         quench, task);
          });
      if (drawn.empty()) return {};
      learn(learner, drawn,
            [&](std::size_t place) { return links_kept(core.system, drawn[place].spins); });
      for (State& state : drawn) best.admit(std::move(state));
    }
    ++restarts;
    return {std::from_range, best.members()};
  }

  Solution run_polished() {
    search.run_first_pass();
    if (!search.run.open()) return search.solution();
    if (!is_dense(search.problem))
      return search_cores(search, [&](Core& core) { return learn_core(core); });
    // Most chances of labels are near 0 from the first round, so the mean divergence is lower.
    rule.tolerance = search.problem.parameters.dense.tolerance;
    for (DenseSearch dense(search); dense.continues(); ++restarts) {
      learn_labels(dense, samples.value_or(dense.parameters.samples), rule,
                   std::bind_front(&Learning::learn, this));
    }
    return search.solution();
  }

  Solution run_textbook() {
    const Problem& problem = search.problem;
    const SpinSystem& system = problem.system;
    const auto count = samples.value_or(
        static_cast<std::size_t>(problem.parameters.textbook_samples(system.cost())));
    search.run.set_effort(problem.parameters.textbook_rounds * count);
    if (problem.initial) {
      search.generation(problem, 1, [&](std::size_t, Task& task) {
        return problem.settle(*problem.initial, task);
      });
    }
    std::vector<double> chances;
    for_each_pair(system, [&](NodeId node, NodeId other) {
      const auto degree = static_cast<double>(std::max(system.degree(node), system.degree(other)));
      chances.push_back(problem.parameters.textbook_links_kept / (1 + degree));
    });
    for (; search.run.open(); ++restarts) {
      for (EliteLearner learner(chances, rule); search.run.open() && !learner.converged();) {
        // A task returns only its partition, so its coins are tossed again to be learned from.
        const Random streams(search.run.random()());
        const auto toss = [&](std::size_t place) {
          Random random = streams.stream(place);
          return learner.draw(random);
        };
        const std::vector<State> drawn =
            search.generation(problem, count, [&](std::size_t place, Task& task) {
              return problem.settle(pieces_kept(system, toss(place)), task);
            });
        if (drawn.size() == count) learn(learner, drawn, toss);
      }
    }
    return search.solution();
  }

  void learn(EliteLearner& learner, std::span<const State> drawn,
             const std::function<Draw(std::size_t)>& draw_of) {
    const std::vector energies(std::from_range, drawn | std::views::transform(&State::energy));
    const LearningRound round = learner.learn(energies, draw_of);
    rounds.push_back({{search.run.seconds(), search.run.work(), search.best().energy},
                      restarts,
                      round.threshold,
                      round.entropy,
                      round.divergence});
  }
};

}  // namespace

Solution cross_entropy(Search& search, const CrossEntropyOptions& options) {
  constexpr std::size_t most = CrossEntropyOptions::most_samples;
  if (options.samples && (*options.samples < 2 || *options.samples > most)) {
    throw UsageError("a round takes from 2 to " + std::to_string(most) + " samples");
  }
  const SearchParameters& parameters = search.problem.parameters;
  LearningRule rule = options.polish ? parameters.polished_learning : parameters.textbook_learning;
  rule.elite_share = options.elite_share.value_or(rule.elite_share);
  rule.smoothing = options.smoothing;
  rule.check();
  Learning learning{search, rule, options.samples};
  Solution solution = options.polish ? learning.run_polished() : learning.run_textbook();
  solution.rounds = std::move(learning.rounds);
  return solution;
}

}  // namespace spinodal
