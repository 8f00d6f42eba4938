#pragma once

#include <span>
#include <utility>

#include "graph/labels.hpp"
#include "spinodal/graph.hpp"

namespace spinodal {

struct Pieces {
  Labels labels;  ///< Numbered from 0 in order of first node.
  Label count = 0;
};

/// Takes the communities as they are. Labels must be below their number.
inline Pieces pieces_of(Labels communities) {
  const Label count = compact_labels(communities);
  return {std::move(communities), count};
}

Pieces connected_components(const Adjacency& links);

/// Splits each community into its connected pieces. The same pass finds the link weight inside
/// them.
Pieces connected_pieces(const Adjacency& links, std::span<const Label> communities,
                        double* inner_weight = nullptr);

}  // namespace spinodal
