#include "report/picture.hpp"

#include <cmath>
#include <map>
#include <set>

#include "report/colours.hpp"
#include "report/matrix.hpp"
#include "report/thumbnail.hpp"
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

/// Each group of grouped_graph, from its last node to its first.
std::vector<std::vector<NodeId>> falling_members(const Partition& groups) {
  std::vector<std::vector<NodeId>> members(std::ranges::max(groups) + 1);
  for (auto node = static_cast<NodeId>(groups.size()); node-- > 0;) {
    members[groups[node]].push_back(node);
  }
  return members;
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

TEST_CASE("the links within a community are those among its first members") {
  const auto grouped = grouped_graph(4, 30, 1);
  const auto members = falling_members(grouped.second);
  constexpr NodeId quota = 20;
  const auto within = report::links_within(grouped.first.links(), members, quota);
  REQUIRE(within.size() == 4);
  for (Label group = 0; group < 4; ++group) {
    std::map<std::pair<NodeId, NodeId>, double> expected;
    std::map<std::pair<NodeId, NodeId>, double> found;
    grouped.first.for_each_edge([&](NodeId from, NodeId to, double weight) {
      const bool is_inside = from % 4 == group && to % 4 == group;
      if (is_inside && from != to && from >= members[group][quota - 1])
        expected[{from, to}] = weight;
    });
    for (const report::Link& link : within[group].links) {
      found[std::minmax(members[group][link.from], members[group][link.to])] = link.weight;
    }
    CHECK(within[group].drawn == quota);
    CHECK(found == expected);
  }
}

TEST_CASE("a pooled matrix has the mean weight of each cell, and the total of each block") {
  // 365 nodes make 122 cells of three, of which the last has two.
  const auto grouped = grouped_graph(5, 73, 2);
  const auto members = falling_members(grouped.second);
  const auto cell_of = [](NodeId node) { return (node % 5 * 73 + 72 - node / 5) / 3; };
  const auto nodes_in = [](NodeId cell) { return cell == 121 ? 2 : 3; };
  std::vector<double> cells(122UZ * 122);
  std::vector<double> blocks(5UZ * 5);
  for (NodeId node = 0; node < 365; ++node) {
    const auto add = [&](NodeId other, double weight) {
      const auto [row, column] = std::pair(cell_of(node), cell_of(other));
      cells[122 * row + column] += weight / nodes_in(row) / nodes_in(column);
      blocks[5 * (node % 5) + other % 5] += weight;
    };
    grouped.first.links().for_each_link(node, add);
    add(node, grouped.first.loop(node));
  }
  const report::OrderedMatrix matrix = report::order_matrix(grouped.first, members);
  CHECK(matrix.blocks == blocks);
  CHECK(std::ranges::equal(matrix.cells, cells,
                           [](double a, double b) { return std::abs(a - b) < 1e-12; }));
}

TEST_CASE("a matrix keeps the direction of arcs, and has a side on each axis") {
  const std::vector<std::vector<NodeId>> members = {{2, 0}, {1}};
  EdgeList edges{.node_count = 3, .kind = GraphKind::directed};
  edges.add(0, 1, 5);
  edges.add(0, 2, -7);
  CHECK(report::order_matrix(Graph(edges), members).cells ==
        std::vector<double>{0, 0, 0, -7, 0, 5, 0, 0, 0});
  edges.kind = GraphKind::bipartite;
  edges.sides = {0, 1, 1};
  const report::OrderedMatrix matrix = report::order_matrix(Graph(edges), members);
  CHECK(matrix.rows.block_ends == std::vector<NodeId>{1, 1});
  CHECK(matrix.cells == std::vector<double>{-7, 5});
}

TEST_CASE("a thumbnail has a colour of its own for each community") {
  const auto colours = report::distinct_colours(report::most_drawn_blocks);
  CHECK(std::set(colours.begin(), colours.end()).size() == report::most_drawn_blocks);
  // The larger graph gets a disc for each community.
  const auto [size, discs] = GENERATE(std::pair(4U, 48UZ), std::pair(30U, 12UZ));
  const auto [graph, groups] = grouped_graph(12, size, 1);
  const std::string svg = report::thumbnail(graph, groups);
  std::multiset<std::string> fills;
  for (auto at = svg.find("fill="); at != std::string::npos; at = svg.find("fill=", at + 1)) {
    fills.insert(svg.substr(at + 6, 7));
  }
  CHECK(fills.size() == discs);
  for (std::size_t group = 0; group < 12; ++group) CHECK(fills.count(colours[group]) == discs / 12);
}

}  // namespace spinodal::test
