#pragma once

#include <span>

#include "graph/labels.hpp"
#include "spinodal/graph.hpp"

namespace spinodal {

struct Pieces {
  Labels labels;  ///< Numbered from 0 in order of first node.
  Label count = 0;
};

Pieces connected_components(const Adjacency& links);

/// Splits each community into its connected pieces.
Pieces connected_pieces(const Adjacency& links, std::span<const Label> communities);

}  // namespace spinodal
