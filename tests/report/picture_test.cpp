#include "report/picture.hpp"

#include <cmath>
#include <map>

#include "support/catch.hpp"
#include "tasks/random.hpp"

namespace spinodal::test {
namespace {

/// Node i is in group i % groups, and four edges in five lie inside a group.
std::pair<Graph, Partition> grouped_graph(NodeId groups, NodeId size, std::uint64_t seed) {
  Random random(seed);
  EdgeList edges{.node_count = groups * size};
  Partition partition(edges.node_count);
  for (NodeId node = 0; node < edges.node_count; ++node) {
    partition[node] = node % groups;
    for (int edge = 0; edge < 4; ++edge)
      edges.add(node, random.below(size) * groups + node % groups);
    edges.add(node, random.below(edges.node_count));
  }
  return {Graph(std::move(edges)), partition};
}

double disc_distance(const report::Disc& first, const report::Disc& second) {
  return std::hypot(first.x - second.x, first.y - second.y);
}

std::size_t overlap_count(const std::vector<report::Disc>& discs) {
  std::size_t count = 0;
  for (std::size_t first = 0; first < discs.size(); ++first) {
    for (std::size_t second = 0; second < first; ++second) {
      const double reach = discs[first].radius + discs[second].radius;
      if (!(disc_distance(discs[first], discs[second]) >= reach)) ++count;
    }
  }
  return count;
}

}  // namespace

TEST_CASE("a picture keeps nodes apart and communities together") {
  const auto [graph, groups] = grouped_graph(5, 20, GENERATE(1U, 2U, 3U));
  const report::Picture picture = report::draw_nodes(graph.links(), groups);
  CHECK(picture.links.size() == graph.links().entry_count() / 2);
  CHECK(overlap_count(picture.discs) == 0);
  std::size_t beside_own = 0;
  for (NodeId node = 0; node < groups.size(); ++node) {
    std::map<double, Label> by_distance;
    for (NodeId other = 0; other < groups.size(); ++other) {
      if (other == node) continue;
      by_distance[disc_distance(picture.discs[node], picture.discs[other])] = groups[other];
    }
    if (by_distance.begin()->second == groups[node]) ++beside_own;
  }
  CHECK(beside_own >= 95);
}

TEST_CASE("a picture of blocks is bounded, and its links have the weight between them") {
  const auto grouped = grouped_graph(report::most_drawn_blocks + 20, 12, 1);
  const Partition& blocks = grouped.second;
  std::map<std::pair<Label, Label>, double> between;
  grouped.first.for_each_edge([&](NodeId from, NodeId to, double weight) {
    between[std::minmax(blocks[from], blocks[to])] += weight;
  });
  const report::Picture picture = report::draw_blocks(grouped.first.links(), blocks);
  CHECK(picture.discs.size() == report::most_drawn_blocks);
  CHECK(overlap_count(picture.discs) == 0);
  CHECK(picture.links.size() > picture.discs.size());
  CHECK(picture.links.size() < picture.link_count);
  for (const report::Link& link : picture.links) {
    REQUIRE(link.weight == between.at({link.from, link.to}));
  }
}

}  // namespace spinodal::test
