// The adjacency matrix with its nodes in order of community, shrunk to a bounded number of cells.
#pragma once

#include <span>
#include <vector>

#include "spinodal/graph.hpp"

namespace spinodal::report {

inline constexpr NodeId most_matrix_cells_across = 180;
inline constexpr Label most_matrix_blocks_across = 30;

struct MatrixAxis {
  NodeId nodes = 0;
  NodeId nodes_per_cell = 1;  ///< The last cell may have fewer.
  NodeId cells = 0;
  std::vector<NodeId> block_ends;  ///< In nodes, for each of the first communities.
};

/// Arcs run from rows to columns. The rows of a bipartite graph are its first side.
struct OrderedMatrix {
  MatrixAxis rows;
  MatrixAxis columns;
  std::vector<double> cells;   ///< Row by row, the mean weight of the pairs of nodes in each.
  std::vector<double> blocks;  ///< Row by row, the total weight for each pair of those communities.
};

/// Each node is a member of one community.
OrderedMatrix order_matrix(const Graph& graph, std::span<const std::vector<NodeId>> communities);

}  // namespace spinodal::report
