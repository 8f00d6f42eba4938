#pragma once

#include <span>

#include "model/spin_system.hpp"

namespace spinodal {

/// Blocks that some ground state keeps whole: a leaf with its neighbour, and small components. They
/// are numbered by community, so that in the contracted system neighbours share cache lines.
Pieces fold(const SpinSystem& system, std::span<const Label> communities);

}  // namespace spinodal
