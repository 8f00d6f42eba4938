#include "generate/rewire.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "support/catch.hpp"
#include "support/graphs.hpp"

namespace spinodal::test {
namespace {

/// What a rewiring must keep.
auto margins_of(const Graph& graph) {
  std::multiset<NodeId> sources;
  std::multiset<NodeId> targets;
  std::multiset<double> weights;
  std::map<NodeId, double> loops;
  graph.for_each_edge([&](NodeId from, NodeId to, double weight) {
    sources.insert(from);
    (graph.kind() == GraphKind::undirected ? sources : targets).insert(to);
    weights.insert(weight);
    if (from == to) loops[from] = weight;
  });
  return std::tuple(graph.kind(), sources, targets, weights, loops);
}

}  // namespace

TEST_CASE("rewiring keeps degrees, weights and loops") {
  const auto kind = GENERATE(GraphKind::undirected, GraphKind::directed, GraphKind::bipartite);
  const double density = GENERATE(0.0, 0.2, 0.7, 1.0);
  const Deadline never;
  Drive drive{Random(5), never};
  const Graph graph = random_graph({25, density, kind, true, true, true}, drive.random);
  CHECK(margins_of(rewire(graph, drive)) == margins_of(graph));
}

TEST_CASE("rewiring draws every graph with the degrees equally often") {
  // 60 hexagons and 10 pairs of triangles, and the 465 complements of such graphs on seven nodes;
  // the 90 4-by-4 matrices with two ones a line, and the 24 with three.
  const auto [edges, kind, graphs] = GENERATE(table<std::string, GraphKind, std::size_t>(
      {{"ab bc ac de ef df", GraphKind::undirected, 70},
       {"ac ad ae af bd be bf bg ce cf cg df dg eg", GraphKind::undirected, 465},
       {"aw ax bw bx cy cz dy dz", GraphKind::bipartite, 90},
       {"aw ax ay bw bx bz cw cy cz dx dy dz", GraphKind::bipartite, 24}}));
  const Graph graph = letter_graph(edges, kind);
  const Deadline never;
  Drive drive{Random(1), never};
  std::map<Buffer<NodeId>, double> counts;
  constexpr double each = 50;
  const auto cells = static_cast<double>(graphs);
  for (int draw = 0; draw < each * cells; ++draw) ++counts[rewire(graph, drive).links().targets];
  REQUIRE(counts.size() == graphs);
  double chi_squared = 0;
  for (const auto& entry : counts)
    chi_squared += (entry.second - each) * (entry.second - each) / each;
  CHECK(chi_squared < std::min(1.5 * cells, cells + 3.5 * std::sqrt(2 * cells)));
}

}  // namespace spinodal::test
