#include "cuts/samplers.hpp"

#include <cmath>

#include "cuts/walk.hpp"
#include "search/cross_entropy/elite.hpp"
#include "search/tempering/ladder.hpp"

namespace spinodal {
namespace {

constexpr double cut_cooling_ratio = 0.15;
constexpr LadderShape cut_ladder{.coldest = 0.1, .hottest = 3, .rungs = 8, .tuning_exchanges = 32};
constexpr int cut_exchanges = 96;
constexpr LearningRule cut_learning{
    .elite_share = 0.1, .smoothing = 0.6, .tolerance = 3e-3, .most_steps = 18};
constexpr std::size_t cut_samples = 60;

/// What one more link in the cut adds to its cost, for a link like those it has.
double cost_of_a_link(const CutProblem& problem, const Cut& cut) {
  double count = 0;
  for (NodeId node = 0; node < problem.node_count(); ++node) {
    if (cut.sides[node] != cut.totals.lighter_side()) continue;
    for (const NodeId other : problem.links().neighbours(node)) {
      count += cut.sides[other] ^ cut.sides[node];
    }
  }
  return count > 0 ? cut.rank.cost / count : cut.rank.cost;
}

/// With chance exp(-rise). Nearly every refusal is settled by the start of the series.
bool metropolis_accepts(double rise, Random& random) {
  const double draw = random.uniform();
  return draw * (1 + rise * (1 + rise * (0.5 + rise / 8))) < 1 && draw < std::exp(-rise);
}

/// Offers each node a Metropolis flip.
void sweep_walk(CutWalk& walk, double temperature, Random& random) {
  const double coldness = 1 / temperature;
  const CutProblem& problem = walk.problem();
  double energy = problem.smooth_cost(walk.totals());
  for (NodeId node = 0; node < problem.node_count(); ++node) {
    const double next = problem.smooth_cost(walk.totals_after(node));
    if (next < energy || metropolis_accepts((next - energy) * coldness, random)) {
      walk.flip(node);
      energy = next;
    }
  }
}

}  // namespace

Cut anneal_cut(const CutProblem& problem, const Cut& start, const CutCooling& cooling,
               Random& random, const Deadline& deadline) {
  const double hottest = cooling.start_temperature * cost_of_a_link(problem, start);
  CutWalk walk(problem, start);
  for (unsigned sweep = 0; sweep < cooling.sweeps && !deadline.passed(); ++sweep) {
    const double progress = static_cast<double>(sweep) / cooling.sweeps;
    sweep_walk(walk, hottest * std::pow(cut_cooling_ratio, progress), random);
  }
  walk.remember();
  return walk.best();
}

Cut temper_cut(const CutProblem& problem, const Cut& start, Random& random,
               const Deadline& deadline) {
  const double unit = cost_of_a_link(problem, start);
  Ladder ladder(cut_ladder);
  std::vector<CutWalk> replicas(ladder.size(), CutWalk(problem, start));
  std::vector<double> energies(ladder.size());
  for (int round = 0; round < cut_exchanges && unit > 0 && !deadline.passed(); ++round) {
    for (std::size_t rung = 0; rung < ladder.size(); ++rung) {
      CutWalk& replica = replicas[ladder.replica_on(rung)];
      sweep_walk(replica, unit * ladder.temperature(rung), random);
      energies[ladder.replica_on(rung)] = problem.smooth_cost(replica.totals()) / unit;
    }
    ladder.exchange(energies, random);
  }
  return std::ranges::min_element(replicas, {}, &CutWalk::best_rank)->best();
}

Cut cross_entropy_cut(const CutProblem& problem, const Cut& start, Random& random,
                      const Deadline& deadline) {
  constexpr double trust_in_start = 0.7;
  std::vector<double> chances(problem.node_count());
  std::ranges::transform(start.sides, chances.begin(),
                         [](Side side) { return side == 1 ? trust_in_start : 1 - trust_in_start; });
  chances[0] = start.sides[0];  // Or each cut would have a twin, with the sides exchanged.
  EliteLearner learner(std::move(chances), cut_learning);

  Cut best = start;
  std::vector<Draw> samples(cut_samples);
  std::vector<double> costs(cut_samples);
  while (!learner.converged() && !deadline.passed()) {
    for (std::size_t sample = 0; sample < cut_samples; ++sample) {
      CutWalk walk(problem, problem.measure(learner.draw(random)));
      sweep_walk(walk, std::numeric_limits<double>::min(), random);
      Cut cut = walk.best();
      costs[sample] = cut.rank.cost;
      samples[sample] = cut.sides;
      keep_better(best, std::move(cut));
    }
    learner.learn(costs, [&](std::size_t sample) { return samples[sample]; });
  }
  return best;
}

}  // namespace spinodal
