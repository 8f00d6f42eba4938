#pragma once

#include "moves/dense/fields.hpp"

namespace spinodal {

/// Visits the spins from `first`, a block at a time, until they end or no row is empty. Returns
/// where it stopped. A spin may lose up to its `noise` times `heat` / 65536.
std::size_t sweep_blocks(FieldTable& table, std::size_t first, const Couplings::Value* noise,
                         Couplings::Value heat);

}  // namespace spinodal
