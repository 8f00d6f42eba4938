#include "search/dense/dense_search.hpp"

#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/oracles.hpp"
#include "support/solving.hpp"

namespace spinodal::test {
namespace {

/// Every pair has a whole weight from -100 to 100.
Graph random_glass(NodeId nodes) {
  Random random(nodes);
  EdgeList edges{nodes};
  for (NodeId node = 0; node < nodes; ++node) {
    for (NodeId other = 0; other < node; ++other) edges.add(other, node, random.below(201) - 100);
  }
  return Graph(std::move(edges));
}

Solution solve_with_fewest_dense_spins(NodeId fewest, const Graph& graph,
                                       const SolveOptions& options) {
  SearchParameters parameters;
  parameters.dense.fewest_spins = fewest;
  return with_run(options.budget, options.run, [&](Run& run) {
    return solve({{graph, options.model}, options, parameters}, options, run);
  });
}

}  // namespace

TEST_CASE("the dense search equals enumeration on tiny graphs, in every model") {
  const Method method = GENERATE(Method::anneal, Method::cross_entropy);
  Random random(8);
  for (int trial = 0; trial < 18; ++trial) {
    const auto [graph, model] = random_tiny_problem(trial, random);
    const SolveOptions options{.model = model, .method = method, .budget = {.work = 150}};
    CAPTURE(method, trial);
    CHECK(solve_with_fewest_dense_spins(1, graph, options).energy ==
          near(lowest_energy(graph, options).value()));
  }
}

TEST_CASE("on a spin glass each solver far outdoes overlays, and repeats on any threads",
          "[slow]") {
  const Method method = GENERATE(from_range(all_methods));
  const Graph graph = random_glass(210);
  SolveOptions options{
      .model = {NullModel::constant, 0}, .budget = {.work = 8}, .run = {.threads = 1}};
  const double by_overlays = solve_with_fewest_dense_spins(no_node, graph, options).energy;
  options.method = method;
  options.budget.work = 100;
  const Solution solution = solve(graph, options);
  CAPTURE(method);
  CHECK(solution.energy == PairwiseEnergy(graph, options.model)(solution.partition));
  CHECK(solution.energy < 1.03 * by_overlays);
  options.run.threads = 3;
  CHECK(solve(graph, options).partition == solution.partition);
  if (method == Method::temper) CHECK_FALSE(solution.ladder.value().exact);
}

TEST_CASE("the dense kernel is left out where one temperature or 16 bits would not do") {
  const Graph glass = random_glass(60);
  CHECK(is_dense({glass, {}}));
  CHECK_FALSE(is_dense({glass, {.constraints = {.max_size = 10}}}));
  CHECK_FALSE(is_dense({glass, {.schedule = {.sweeps = 10}}}));
  EdgeList graded{glass.node_count()};
  glass.for_each_edge([&](NodeId from, NodeId to, double weight) {
    graded.add(from, to, weight * std::pow(1.2, from + to));
  });
  CHECK_FALSE(is_dense({Graph(graded), {}}));
}

TEST_CASE("aligning keeps a partition, and undoes a renaming") {
  Random random(2);
  for (int trial = 0; trial < 50; ++trial) {
    const Labels model(std::from_range, random_partition(30, 1 + random.below(30U), random));
    const Labels other(std::from_range, random_partition(30, 1 + random.below(30U), random));
    CHECK(number_by_size(aligned(other, model)) == number_by_size(other));
    Labels names = singletons(30);
    random.shuffle(names);
    Labels renamed = model;
    for (Label& label : renamed) label = names[label];
    CHECK(aligned(renamed, model) == model);
  }
}

}  // namespace spinodal::test
