#include "graph/contract.hpp"

#include <algorithm>
#include <tuple>

#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "tasks/parallel.hpp"

namespace spinodal::test {
namespace {

using Cell = std::tuple<Label, Label, double>;

/// Whole weights of both signs, so that sums are exact and some cancel. Node 0 is a hub.
Graph graph_to_contract(NodeId nodes, std::size_t edges, bool weighted, Random& random) {
  EdgeList list{.node_count = nodes};
  for (std::size_t edge = 0; edge < edges; ++edge) {
    const NodeId from = edge % 50 == 0 ? 0 : random.below(nodes);
    list.add(from, random.below(nodes), weighted ? random.below(5) - 2 : 1);
  }
  return Graph(std::move(list), {.duplicates = Duplicates::max});
}

std::vector<Cell> sorted_cells(const Adjacency& links, std::span<const Label> names) {
  std::vector<Cell> cells;
  for (NodeId node = 0; node < links.node_count(); ++node) {
    links.for_each_link(node, [&](NodeId other, double weight) {
      cells.emplace_back(names[node], names[other], weight);
    });
  }
  std::ranges::sort(cells);
  return cells;
}

std::vector<Cell> sums_between_blocks(const Adjacency& links, const Partition& blocks) {
  std::vector<Cell> sums;
  for (const auto& [from, to, weight] : sorted_cells(links, blocks)) {
    if (from == to) continue;
    if (sums.empty() || std::get<0>(sums.back()) != from || std::get<1>(sums.back()) != to) {
      sums.emplace_back(from, to, 0);
    }
    std::get<2>(sums.back()) += weight;
  }
  return sums;
}

}  // namespace

TEST_CASE("contraction adds up the links between blocks", "[slow]") {
  // The sizes give one batch of rows, several that wait, and enough to be placed on the way.
  const auto [nodes, edges, block_count] = GENERATE(table<NodeId, std::size_t, Label>(
      {{30, 40, 40}, {20000, 90000, 50}, {20000, 360000, 15000}}));
  const bool weighted = GENERATE(false, true);
  Random random(1);
  const Graph graph = graph_to_contract(nodes, edges, weighted, random);
  const Partition blocks = random_partition(nodes, block_count, random);
  Adjacency coarse;
  with_threads(3, [&, count = block_count] { coarse = contract(graph.links(), blocks, count); });
  REQUIRE(coarse.node_count() == block_count);
  CHECK((sorted_cells(coarse, singletons(block_count)) ==
         sums_between_blocks(graph.links(), blocks)));
}

TEST_CASE("rare repeats are kept in place of weights, and add up to the same") {
  Random random(2);
  const Graph graph = graph_to_contract(40000, 850000, false, random);
  const Partition blocks = random_partition(40000, 8000, random);
  const Adjacency repeated = contract(graph.links(), blocks, 8000, Repeats::kept_if_rare);
  CHECK(!repeated.weighted());
  const Labels apart = singletons(8000);
  const Adjacency merged = contract(graph.links(), blocks, 8000);
  CHECK(merged.entry_count() < repeated.entry_count());
  const Adjacency merged_later = contract(repeated, apart, 8000);
  CHECK(merged_later.offsets == merged.offsets);
  CHECK((merged_later.targets == merged.targets));
  CHECK((merged_later.weights == merged.weights));
  CHECK(contract(graph.links(), random_partition(40000, 300, random), 300, Repeats::kept_if_rare)
            .weighted());
}

}  // namespace spinodal::test
