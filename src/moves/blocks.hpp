// Between the spins of nodes and the spins of blocks.
#pragma once

#include <span>

#include "graph/components.hpp"

namespace spinodal {

/// The spin of each block, numbered from 0: that of the block's last node.
Labels spins_of_blocks(const Pieces& blocks, std::span<const Label> spins);

/// The spin of each node: that of its block.
Labels spins_of_nodes(const Pieces& blocks, std::span<const Label> block_spins);

/// Where several partitions agree.
class Overlay {
 public:
  explicit Overlay(NodeId node_count) : prints_(node_count, 0) {}

  Overlay& add(std::span<const Label> partition);

  /// The connected pieces that every partition keeps together. One link in 2^32 may join two of
  /// them, which can cost a search a little and never makes its result wrong.
  [[nodiscard]] Pieces pieces(const Adjacency& links) const {
    return connected_pieces(links, prints_);
  }

 private:
  Labels prints_;  ///< A hash of each node's labels.
};

}  // namespace spinodal
