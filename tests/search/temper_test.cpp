#include <algorithm>
#include <cmath>

#include "model/transition.hpp"
#include "moves/boltzmann.hpp"
#include "search/problem.hpp"
#include "search/tempering/replicas.hpp"
#include "spinodal/errors.hpp"
#include "spinodal/generate.hpp"
#include "support/boltzmann.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/oracles.hpp"

namespace spinodal::test {
namespace {

/// Above the sampling noise at the lengths used here.
constexpr double most_distance = 0.03;

Partition in_order_of_first_node(Labels spins, Label spin_count) {
  compact_labels(spins, spin_count);
  return {spins.begin(), spins.end()};
}

/// For each rung. `energy_factor` scales the energies that the swaps see, and is right at 1.
std::vector<double> distances_on_the_ladder(double energy_factor) {
  const Graph graph = letter_graph("ab ac bc cd de:2 be:-1");
  const Problem problem(graph, {});
  const State start{Labels(5, 0)};
  Replicas replicas(problem.system, 3, {&start, 1}, {0.2, 3, 4, 256});
  const Deadline never;
  Task task{Random(1), never};
  std::vector<Distribution> counts(4);
  std::vector<State> states(4);
  for (int exchange = 0; exchange < 20'000; ++exchange) {
    for (std::size_t rung = 0; rung < 4; ++rung) {
      states[rung] = problem.system.evaluate(replicas.advanced(rung, 1, task));
      states[rung].energy *= energy_factor;
    }
    replicas.exchange(states, task.random);
    for (std::size_t rung = 0; rung < 4 && exchange > 256; ++rung) {
      ++counts[rung][in_order_of_first_node(replicas.on(rung), 3)];
    }
  }
  std::vector<double> distances(4);
  for (std::size_t rung = 0; rung < 4; ++rung) {
    distances[rung] = distance_between(
        boltzmann_distribution(graph, {}, {}, 3, replicas.ladder().temperature(rung)),
        counts[rung]);
  }
  return distances;
}

}  // namespace

TEST_CASE("the exact chain has the Boltzmann distribution, in every model and under limits",
          "[slow]") {
  Random random(2);
  const std::vector<Constraints> limits{{}, {.spins = 3, .max_size = 3}, {.communities = 3}};
  for (int trial = 0; trial < 12; ++trial) {
    const Graph graph = random_graph({.nodes = 5,
                                      .density = 0.5,
                                      .kind = static_cast<GraphKind>(trial % 3),
                                      .weighted = true,
                                      .negative_weights = trial % 2 == 1},
                                     random);
    const SolveOptions options{.model = {.resolution = 1.5}, .constraints = limits[trial / 4]};
    // Many spins bring in the labels that stand for others.
    const Label spin_count = trial % 4 < 2 ? 3 : 14;
    const Problem problem(graph, options);
    const double temperature = 0.7 * problem.unit;
    BoltzmannChain chain(problem.system, {0, 0, 1, 1, 2}, spin_count);
    const Deadline never;
    Task task{random.stream(trial), never};
    Distribution counts;
    for (int sweep = 0; sweep < 30'000; ++sweep) {
      chain.sweep(temperature, task);
      ++counts[in_order_of_first_node(chain.spins(), spin_count)];
    }
    CAPTURE(trial);
    CHECK(distance_between(boltzmann_distribution(graph, options.model, options.constraints,
                                                  spin_count, temperature),
                           counts) < most_distance);
  }
}

TEST_CASE("every rung has its Boltzmann distribution, unless the swap rule is broken", "[slow]") {
  CHECK(std::ranges::max(distances_on_the_ladder(1)) < most_distance);
  CHECK(std::ranges::max(distances_on_the_ladder(0.5)) > most_distance);
  CHECK(std::ranges::max(distances_on_the_ladder(-1)) > most_distance);
}

TEST_CASE("the glass temperature is Zhang and Moore's, and scales with the weights") {
  const Graph clique = letter_graph("ab ac ad ae bc bd be cd ce de");
  const double expected = 1 / std::log(1 + 4 / (std::sqrt(3.0) - 1));
  CHECK(glass_temperature(SpinSystem({clique, Model()}), 4) == Approx(expected).epsilon(0.002));
  const Graph heavy = letter_graph("ab:9 ac:9 ad:9 ae:9 bc:9 bd:9 be:9 cd:9 ce:9 de:9");
  CHECK(glass_temperature(SpinSystem({heavy, Model()}), 4) == Approx(9 * expected).epsilon(0.002));
  CHECK(glass_temperature(SpinSystem({letter_graph("ab cd"), Model()}), 2) > 0.1);
}

TEST_CASE("the reported rungs have the enumerated mean energy and specific heat", "[slow]") {
  const Graph graph = letter_graph(barbell + " aa:2");
  const Solution solution = solve(graph, {.method = Method::temper,
                                          .tempering = {3, 0.3, 0.9},
                                          .budget = {.work = 40'000},
                                          .run = {.threads = 1}});
  const LadderReport ladder = solution.ladder.value();
  CHECK(ladder.mixed());
  REQUIRE(ladder.rungs.size() == 3);
  CHECK(ladder.rungs.front().temperature == near(0.3));
  CHECK(ladder.rungs.back().temperature == near(0.9));
  const PairwiseEnergy energy_of(graph, {});
  for (const RungStatistics& rung : ladder.rungs) {
    double mean = 0;
    double square = 0;
    for (const auto& [partition, chance] :
         boltzmann_distribution(graph, {}, {}, ladder.spins, rung.temperature)) {
      mean += chance * energy_of(partition);
      square += chance * std::pow(energy_of(partition), 2);
    }
    CHECK(rung.mean_energy == Approx(mean).margin(0.15));
    CHECK(rung.specific_heat ==
          Approx((square - mean * mean) / std::pow(rung.temperature, 2)).epsilon(0.25));
  }
}

TEST_CASE("a ladder with too few rungs does not mix, and its statistics replay", "[slow]") {
  const Graph graph(generate({.nodes = 200, .degree = 6, .mixing = 0.5}).edges);
  SolveOptions options{.method = Method::temper,
                       .tempering = {2, 0.1, 5},
                       .budget = {.work = 400},
                       .run = {.threads = 1}};
  const LadderReport ladder = solve(graph, options).ladder.value();
  CHECK_FALSE(ladder.mixed());
  CHECK(ladder.rungs[0].swap_rate < 0.01);
  options.run.threads = 3;
  CHECK(solve(graph, options).ladder.value().rungs[1].mean_energy == ladder.rungs[1].mean_energy);
}

TEST_CASE("a ladder that cannot stand is refused before any work") {
  const auto run = [](const TemperingOptions& ladder) {
    return solve(letter_graph(barbell),
                 {.method = Method::temper, .tempering = ladder, .budget = {Effort::fast}});
  };
  CHECK_THROWS_AS(run({.replicas = 1}), UsageError);
  CHECK_THROWS_AS(run({.replicas = 1'000'000}), UsageError);
  CHECK_THROWS_AS(run({.min_temperature = 2, .max_temperature = 1}), UsageError);
  CHECK_THROWS_AS(run({.max_temperature = 0}), UsageError);
}

}  // namespace spinodal::test
