// Between the spins of nodes and the spins of blocks.
#pragma once

#include <span>

#include "graph/components.hpp"

namespace spinodal {

/// The spin of each block, numbered from 0: that of the block's last node.
Labels spins_of_blocks(const Pieces& blocks, std::span<const Label> spins);

/// The spin of each node: that of its block.
Labels spins_of_nodes(const Pieces& blocks, std::span<const Label> block_spins);

/// Two nodes share a label only if they do in both partitions. Labels are below the node count.
Labels overlay(std::span<const Label> first, std::span<const Label> second);

}  // namespace spinodal
