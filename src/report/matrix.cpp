#include "report/matrix.hpp"

#include <algorithm>

namespace spinodal::report {
namespace {

struct MatrixPlace {
  NodeId cell = 0;
  Label block = 0;
};

/// Gives a place to each node of that side, or to every node if the graph has no sides.
MatrixAxis lay_axis(const Graph& graph, std::span<const std::vector<NodeId>> communities, int side,
                    std::span<MatrixPlace> places) {
  MatrixAxis axis;
  std::vector<NodeId> order;
  for (Label block = 0; block < communities.size(); ++block) {
    for (const NodeId node : communities[block]) {
      if (graph.kind() == GraphKind::bipartite && graph.side(node) != side) continue;
      order.push_back(node);
      places[node].block = block;
    }
    axis.nodes = static_cast<NodeId>(order.size());
    if (block < most_matrix_blocks_across) axis.block_ends.push_back(axis.nodes);
  }
  if (order.empty()) return axis;
  axis.nodes_per_cell = (axis.nodes - 1) / most_matrix_cells_across + 1;
  axis.cells = (axis.nodes - 1) / axis.nodes_per_cell + 1;
  for (NodeId place = 0; place < axis.nodes; ++place) {
    places[order[place]].cell = place / axis.nodes_per_cell;
  }
  return axis;
}

double nodes_in_cell(const MatrixAxis& axis, NodeId cell) {
  return std::min(axis.nodes_per_cell, axis.nodes - cell * axis.nodes_per_cell);
}

}  // namespace

OrderedMatrix order_matrix(const Graph& graph, std::span<const std::vector<NodeId>> communities) {
  std::vector<MatrixPlace> places(graph.node_count());
  const MatrixAxis rows = lay_axis(graph, communities, 0, places);
  const MatrixAxis columns = lay_axis(graph, communities, 1, places);
  const std::size_t block_count = rows.block_ends.size();
  std::vector<double> cells(std::size_t{rows.cells} * columns.cells);
  std::vector<double> blocks(block_count * block_count);
  const auto add = [&](MatrixPlace row, MatrixPlace column, double weight) {
    cells[row.cell * columns.cells + column.cell] +=
        weight / (nodes_in_cell(rows, row.cell) * nodes_in_cell(columns, column.cell));
    if (std::max(row.block, column.block) < block_count) {
      blocks[row.block * block_count + column.block] += weight;
    }
  };
  graph.for_each_edge([&](NodeId from, NodeId to, double weight) {
    add(places[from], places[to], weight);
    if (graph.kind() == GraphKind::undirected && from != to) add(places[to], places[from], weight);
  });
  return {rows, columns, std::move(cells), std::move(blocks)};
}

}  // namespace spinodal::report
