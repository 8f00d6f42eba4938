#include <cmath>

#include "search/problem.hpp"
#include "spinodal/errors.hpp"
#include "spinodal/generate.hpp"
#include "spinodal/solve.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/oracles.hpp"
#include "support/solving.hpp"

namespace spinodal::test {
namespace {

Constraints random_constraints(NodeId nodes, std::size_t most, Random& random) {
  const auto sometimes = [&](std::size_t highest) -> std::optional<std::size_t> {
    if (random.uniform() < 0.6) return std::nullopt;
    return 1 + random.below(highest);
  };
  Constraints constraints{sometimes(most), sometimes(most), sometimes(nodes / 3), sometimes(nodes)};
  if (random.uniform() < 0.4) {
    constraints.pins = random_partition(nodes, 8, random);
    for (Label& pin : constraints.pins) pin = pin < 3 ? 10 * pin : no_label;
  }
  if (random.uniform() < 0.3) constraints.initial = random_partition(nodes, 3, random);
  return constraints;
}

}  // namespace

TEST_CASE("constraints have their known optima") {
  const Method method = GENERATE(from_range(all_methods));
  const auto best = [&](const Constraints& constraints) {
    return solve(letter_graph(barbell), {.constraints = constraints, .method = method});
  };
  CHECK(-best({.communities = 3}).energy / 7 == near(19.0 / 98));
  CHECK(spell(best({.max_size = 2}).partition) == "ab|cd|ef");
  CHECK(spell(best({.min_size = 4}).partition) == "abcdef");
  CHECK(spell(best({.pins = {5, no_label, 9, no_label, no_label, 9}}).partition) == "ab|cdef");
}

TEST_CASE("constraints that cannot hold say why") {
  const auto best = [](const Constraints& constraints) {
    return solve(letter_graph(barbell), {.constraints = constraints});
  };
  CHECK_THROWS_WITH(best({.communities = 7}), mentions("asks for 7, but 6 nodes"));
  CHECK_THROWS_WITH(best({.min_size = 4, .max_size = 5}),
                    mentions("no partition fits: 6 nodes need 2"));
  CHECK_THROWS_WITH(best({.spins = 1, .pins = {0, 1, 1, 1, 1, 1}}), mentions("pins use 2 labels"));
  CHECK_THROWS_WITH(best({.max_size = 4, .pins = {0, 1, 1, 1, 1, 1}}),
                    mentions("5 nodes are pinned"));
  CHECK_THROWS_AS(best({.spins = 0}), UsageError);
}

TEST_CASE("every solver equals enumeration under random constraints", "[slow]") {
  const Method method = GENERATE(from_range(all_methods));
  Random random(9);
  for (int trial = 0; trial < 200; ++trial) {
    const auto [graph, model] = random_tiny_problem(trial, random);
    const SolveOptions options{.model = model,
                               .constraints = random_constraints(8, 6, random),
                               .method = method,
                               .run = {.seed = random(), .threads = 1}};
    CAPTURE(trial, method);
    const std::optional<double> lowest = lowest_energy(graph, options);
    if (!lowest) {
      CHECK_THROWS_AS(solve(graph, options), UsageError);
      continue;
    }
    const Solution solution = solve(graph, options);
    CHECK(meets(solution.partition, options.constraints));
    CHECK(solution.energy == near(PairwiseEnergy(graph, model)(solution.partition)));
    CHECK(solution.energy == near(*lowest));
  }
}

TEST_CASE("constraints hold after the first task, on a graph that is swept in chunks", "[slow]") {
  const Graph graph(generate({.nodes = 15000, .degree = 20}).edges);
  Partition pins(15000, no_label);
  for (Label node = 0; node < 60; ++node) pins[node] = node / 2;
  const std::vector<Constraints> cases{{.spins = 3},
                                       {.communities = 2000},
                                       {.min_size = 300, .max_size = 300},
                                       {.max_size = 7},
                                       {.communities = 40, .min_size = 200, .pins = pins}};
  for (const Constraints& constraints : cases) {
    const Solution solution = solve(graph, {.constraints = constraints, .budget = {Effort::fast}});
    CHECK(solution.energy < 0);
    CHECK(meets(solution.partition, {constraints.spins, constraints.communities,
                                     constraints.min_size, constraints.max_size}));
    const Partition start(solution.partition.begin(), solution.partition.begin() + 60);
    for (std::size_t node = 1; node < 60 && !constraints.pins.empty(); ++node) {
      CHECK((start[node] == start[node - 1]) == (node % 2 == 1));
    }
  }
}

TEST_CASE("the result is never worse than the start, and nodes that it lacks start alone") {
  const Method method = GENERATE(from_range(all_methods));
  const Graph graph(generate({.nodes = 400, .degree = 6, .mixing = 0.5}).edges);
  const Solution good = solve(graph, {.budget = {.work = 30}});
  SolveOptions options{.constraints = {.initial = good.partition},
                       .method = method,
                       .schedule = {50, 50},
                       .budget = {.work = 1}};
  CHECK(solve(graph, options).energy <= good.energy + 1e-9);

  options.constraints.initial = {0, 0, no_label, no_label, 7, 7};
  options.model.resolution = 2.5;
  CHECK(spell(solve(letter_graph(barbell), options).partition) == "ab|c|d|ef");
}

TEST_CASE("blocks that cannot meet the limits give no answer") {
  const Graph graph = letter_graph(barbell);
  const Problem nodes(graph, {.constraints = {.spins = 2, .max_size = 3}});
  const Problem pairs = nodes.contracted(pieces_of({0, 0, 1, 1, 2, 2}));
  const Deadline never;
  Task task{Random(1), never};
  CHECK(std::isinf(pairs.settle({0, 0, 1}, task).energy));
  CHECK(std::isfinite(nodes.settle({0, 0, 0, 0, 1, 1}, task).energy));
}

}  // namespace spinodal::test
