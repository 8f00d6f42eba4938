#include "spinodal/graph.hpp"

#include <map>
#include <tuple>

#include "support/catch.hpp"
#include "tasks/parallel.hpp"
#include "tasks/random.hpp"

namespace spinodal {
namespace {

using ListedEdges = std::vector<std::tuple<NodeId, NodeId, double>>;

ListedEdges built_links(const ListedEdges& listed, NodeId nodes, GraphKind kind, unsigned threads) {
  EdgeList edges{.node_count = nodes, .kind = kind};
  for (const auto& [from, to, weight] : listed) edges.add(from, to, weight);
  Graph graph;
  with_threads(threads, [&] { graph = Graph(std::move(edges)); });
  ListedEdges links;
  for (NodeId node = 0; node < nodes; ++node) {
    graph.links().for_each_link(
        node, [&](NodeId other, double weight) { links.emplace_back(node, other, weight); });
  }
  for (NodeId node = 0; node < nodes; ++node) {
    if (graph.loop(node) != 0) links.emplace_back(nodes, node, graph.loop(node));
  }
  return links;
}

TEST_CASE("a graph holds the sums of its listed edges, bit for bit in any order", "[slow]") {
  const GraphKind kind = GENERATE(GraphKind::undirected, GraphKind::directed);
  const NodeId nodes = GENERATE(7U, 3000U);
  Random random(nodes);
  ListedEdges listed;
  std::map<std::pair<NodeId, NodeId>, double> sums;
  for (int edge = 0; edge < 70000; ++edge) {
    const auto [from, to, weight] =
        std::tuple{random.below(nodes), random.below(nodes), random.below(5) - 1.0};
    listed.emplace_back(from, to, weight);
    sums[{from == to ? nodes : from, to}] += weight;
    if (from != to) sums[{to, from}] += weight;
  }
  ListedEdges expected;
  for (const auto& [pair, sum] : sums) {
    if (sum != 0) expected.emplace_back(pair.first, pair.second, sum);
  }
  CHECK((built_links(listed, nodes, kind, 2) == expected));

  for (auto& edge : listed) std::get<2>(edge) = random.uniform();
  expected = built_links(listed, nodes, kind, 1);
  random.shuffle(listed);
  for (auto& [from, to, weight] : listed) {
    if (kind == GraphKind::undirected && weight < 0.5) std::swap(from, to);
  }
  CHECK((built_links(listed, nodes, kind, 3) == expected));
}

}  // namespace
}  // namespace spinodal
