#pragma once

#include <span>

#include "graph/labels.hpp"
#include "spinodal/graph.hpp"

namespace spinodal {

/// Both number the pieces in order of first node.
Pieces connected_components(const Adjacency& links);

/// Splits each community into its connected pieces; any labels will do. The same pass finds the
/// link weight inside them.
Pieces connected_pieces(const Adjacency& links, std::span<const Label> communities,
                        double* inner_weight = nullptr);

}  // namespace spinodal
