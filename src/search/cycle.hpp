#pragma once

#include "moves/relax.hpp"

namespace spinodal {

/// One multilevel anneal: cool the spins, split each community into blocks, anneal the blocks as
/// spins of a smaller system, and quench again on the way back.
void cycle(const SpinSystem& system, Labels& spins, const Cooling& cooling, Drive& drive);

/// The spin of each block, numbered from 0. Blocks must lie within communities.
Labels spins_of_blocks(const Pieces& blocks, std::span<const Label> spins);

/// The spin of each node, from that of its block.
Labels spins_of_nodes(const Pieces& blocks, std::span<const Label> block_spins);

}  // namespace spinodal
