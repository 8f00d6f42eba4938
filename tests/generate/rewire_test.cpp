#include "generate/rewire.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <ranges>
#include <set>

#include "support/catch.hpp"
#include "support/graphs.hpp"

namespace spinodal::test {
namespace {

using Arcs = std::map<std::pair<NodeId, NodeId>, double>;

Arcs arcs_of(const Graph& graph) {
  Arcs arcs;
  graph.for_each_edge([&](NodeId from, NodeId to, double weight) {
    arcs[{from, to}] = weight;
    if (graph.kind() == GraphKind::undirected) arcs[{to, from}] = weight;
  });
  return arcs;
}

/// What a rewiring must keep: at each node the signs out and in of every pair, and all weights.
auto margins_of(const Graph& graph) {
  const Arcs arcs = arcs_of(graph);
  std::multiset<std::tuple<NodeId, int, int>> ends;
  std::multiset<double> weights;
  std::map<NodeId, double> loops;
  const auto sign = [&](NodeId from, NodeId to) {
    const auto arc = arcs.find({from, to});
    return arc == arcs.end() ? 0 : arc->second > 0 ? 1 : -1;
  };
  for (const auto& [pair, weight] : arcs) {
    const auto [from, to] = pair;
    ends.emplace(from, sign(from, to), sign(to, from));
    ends.emplace(to, sign(to, from), sign(from, to));
    weights.insert(weight);
    if (from == to) loops[from] = weight;
  }
  return std::tuple(graph.kind(), ends, weights, loops);
}

std::vector<double> strengths_of(const Graph& graph) {
  std::vector<double> strengths(graph.node_count());
  for (const auto& [pair, weight] : arcs_of(graph)) strengths[pair.first] += weight;
  return strengths;
}

}  // namespace

TEST_CASE("rewiring keeps degrees by sign and direction, weights and loops") {
  const auto kind = GENERATE(GraphKind::undirected, GraphKind::directed, GraphKind::bipartite);
  const double density = GENERATE(0.0, 0.03, 0.2, 0.7, 1.0);
  const Deadline never;
  Task task{Random(5), never};
  const Graph graph = random_graph({60, density, kind, true, true, true}, task.random);
  const Graph rewired = Rewiring(graph).draw(task);
  CHECK(margins_of(rewired) == margins_of(graph));
  if (density > 0) CHECK(arcs_of(rewired) != arcs_of(graph));
}

TEST_CASE("rewiring keeps the strengths of a graph whose nodes differ in activity") {
  const double density = GENERATE(0.08, 1.0);
  const Deadline never;
  Task task{Random(7), never};
  std::vector<double> activity(100);
  for (double& value : activity) value = task.random.log_uniform(1, 30);
  EdgeList edges{.node_count = 100};
  random_graph({100, density}, task.random).for_each_edge([&](NodeId from, NodeId to, double) {
    edges.add(from, to, activity[from] * activity[to] * task.random.log_uniform(1, 3));
  });
  const Graph graph(edges);
  const std::vector<double> before = strengths_of(graph);
  const std::vector<double> after = strengths_of(Rewiring(graph).draw(task));
  double change = 0;
  for (const auto [first, second] : std::views::zip(before, after)) {
    change += std::abs(first - second);
  }
  CHECK(change < 0.05 * std::ranges::fold_left(before, 0.0, std::plus()));
}

TEST_CASE("both chains draw every graph with the degrees equally often", "[slow]") {
  // 60 hexagons and 10 pairs of triangles; the 90 4-by-4 matrices with two ones a line; the 12
  // pentagons, of negative links in a clique; the 15 ways to pair six nodes, and the 6 to match
  // three with three.
  const auto [edges, kind, graphs, dense] =
      GENERATE(table<std::string, GraphKind, std::size_t, bool>(
          {{"ab bc ac de ef df", GraphKind::undirected, 70, false},
           {"ab bc ac de ef df", GraphKind::undirected, 70, true},
           {"aw ax bw bx cy cz dy dz", GraphKind::bipartite, 90, false},
           {"aw ax bw bx cy cz dy dz", GraphKind::bipartite, 90, true},
           {"ab:-1 bc:-1 cd:-1 de:-1 ae:-1 ac ad bd be ce", GraphKind::undirected, 12, true},
           {"ab ba cd dc ef fe", GraphKind::directed, 15, true},
           {"ab cd ef", GraphKind::directed, 6, false}}));
  const Graph graph = letter_graph(edges, kind);
  const generators::ClassifiedLinks start = generators::classify_links(graph);
  const generators::AssortativityGuard guard(start, graph.node_count());
  const generators::LinkFrame frame(graph, start);
  const Deadline never;
  Task task{Random(1), never};
  std::map<std::set<std::tuple<NodeId, NodeId, double>>, double> counts;
  constexpr double each = 30;
  const auto cells = static_cast<double>(graphs);
  for (int draw = 0; draw < each * cells; ++draw) {
    generators::ClassifiedLinks links = start;
    dense ? trade_cells(links, frame, guard, 30, task)
          : trade_ends(links, graph.node_count(), guard, 30, task);
    std::set<std::tuple<NodeId, NodeId, double>> drawn;
    for (const generators::Dyad& dyad : links.dyads) {
      drawn.emplace(std::min(dyad.from, dyad.to), std::max(dyad.from, dyad.to), dyad.forward);
    }
    ++counts[drawn];
  }
  CAPTURE(edges, dense);
  REQUIRE(counts.size() == graphs);
  double chi_squared = 0;
  for (const double count : counts | std::views::values) {
    chi_squared += (count - each) * (count - each) / each;
  }
  CHECK(chi_squared < cells + 3.5 * std::sqrt(2 * cells));
}

}  // namespace spinodal::test
