// The cases in which one agglomeration tends to fail, through the fast effort that relies on it.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "spinodal/agreement.hpp"
#include "spinodal/generate.hpp"
#include "spinodal/scores.hpp"
#include "spinodal/solve.hpp"
#include "support/catch.hpp"

namespace spinodal::test {
namespace {

/// Makes singletons of the nodes of least degree, until there are that many communities.
Partition peeled_to(const Graph& graph, Partition partition, Label count) {
  std::vector<NodeId> nodes(graph.node_count());
  std::ranges::iota(nodes, 0);
  std::ranges::stable_sort(nodes, {}, [&](NodeId node) { return graph.links().degree(node); });
  Label used = std::ranges::max(partition) + 1;
  for (const NodeId node : nodes) {
    if (used < count && std::ranges::count(partition, partition[node]) > 1)
      partition[node] = used++;
  }
  return partition;
}

}  // namespace

TEST_CASE("fast effort leaves no leaf alone, and knows its energy") {
  const auto seed = GENERATE(range<std::uint64_t>(0, 20));
  const Graph graph(
      generate({.kind = Generator::planted, .nodes = 2000, .degree = 4, .groups = 1, .seed = seed})
          .edges);
  const Solution found = solve(graph, {.budget = {Effort::fast}});
  CHECK(found.energy == Approx(score(graph, found.partition).energy));
  std::vector<NodeId> sizes(graph.node_count());
  for (const Label label : found.partition) ++sizes[label];
  NodeId lone_leaves = 0;
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    if (graph.links().degree(node) == 1 && sizes[found.partition[node]] == 1) ++lone_leaves;
  }
  CHECK(lone_leaves == 0);
}

TEST_CASE("many exact communities are better than nodes peeled off the free result") {
  const Graph graph(generate({.nodes = 1000, .degree = 6, .mixing = 0.2}).edges);
  const Label count = GENERATE(300U, 600U, 900U);
  const Budget budget{.work = 3};
  const Partition peeled = peeled_to(graph, solve(graph, {.budget = budget}).partition, count);
  const Solution exact = solve(graph, {.constraints = {.communities = count}, .budget = budget});
  CAPTURE(count);
  CHECK(std::ranges::max(exact.partition) + 1 == count);
  CHECK(exact.energy < score(graph, peeled).energy);
}

TEST_CASE("fast effort keeps the planted groups of small graphs apart at mixing 0.5") {
  constexpr unsigned graphs = 60;
  double ami = 0;
  for (unsigned seed = 1; seed <= graphs; ++seed) {
    const GeneratedGraph planted = generate({.nodes = 500, .mixing = 0.5, .seed = seed});
    const Solution found = solve(Graph(planted.edges), {.budget = {Effort::fast}});
    ami += agreement(found.partition, planted.truth).ami / graphs;
  }
  // Without a sharper first level it is about 0.96.
  CHECK(ami > 0.972);
}

TEST_CASE("fast effort comes close to the best square tiles of a grid") {
  constexpr NodeId side = 96;
  constexpr NodeId tile = 16;
  EdgeList edges{side * side};
  Partition tiles;
  for (NodeId node = 0; node < side * side; ++node) {
    if (node % side > 0) edges.add(node - 1, node);
    if (node >= side) edges.add(node - side, node);
    tiles.push_back(node / side / tile * side + node % side / tile);
  }
  const Graph graph(std::move(edges));
  CHECK(score(graph, solve(graph, {.budget = {Effort::fast}}).partition).modularity.value() >
        score(graph, tiles).modularity.value() - 0.008);
}

TEST_CASE("a hub keeps a third of its leaves at resolution 1.5, and the rest stay alone") {
  constexpr NodeId leaves = 9000;
  EdgeList edges{leaves + 1};
  for (NodeId leaf = 1; leaf <= leaves; ++leaf) edges.add(0, leaf);
  const Solution found =
      solve(Graph(std::move(edges)), {.model = {.resolution = 1.5}, .budget = {.work = 3}});
  const auto kept = std::ranges::count(found.partition, found.partition[0]) - 1;
  CHECK(std::abs(kept - leaves / 3) <= 1);
  CHECK(std::ranges::max(found.partition) == leaves - kept);
}

}  // namespace spinodal::test
