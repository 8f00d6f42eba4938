// A graph that has a measurement on most pairs, seen as a matrix.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "spinodal/graph.hpp"

namespace spinodal {

std::vector<NodeId> nodes_with_links(const Graph& graph);
/// The share of the pairs among those nodes that are linked.
double fill_among(const Graph& graph, std::span<const NodeId> linked);

/// The nodes that have links, if the graph is a table of measurements on their pairs. Otherwise
/// none.
std::vector<NodeId> rows_of_matrix(const Graph& graph);

/// Calls visit(row, column, weight) for each cell off the diagonal, even one that has no link.
template <class Visit>
void for_each_cell(const Adjacency& links, std::span<const NodeId> rows, Visit visit) {
  std::vector<double> cells(links.node_count());
  for (std::size_t row = 0; row < rows.size(); ++row) {
    links.for_each_link(rows[row], [&](NodeId other, double weight) { cells[other] = weight; });
    for (std::size_t column = 0; column < rows.size(); ++column) {
      if (column != row) visit(row, column, std::exchange(cells[rows[column]], 0));
    }
  }
}

/// The square of a symmetric matrix's largest eigenvalue, by power iteration.
double squared_spectral_radius(std::span<const float> cells, std::size_t size);

}  // namespace spinodal
