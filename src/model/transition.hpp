#pragma once

#include "model/spin_system.hpp"

namespace spinodal {

/// The temperature below which the q-state model freezes into a glass on a random graph with these
/// degrees and weights. Any order that survives just above it is the graph's own (Zhang and Moore
/// 2014). Unweighted, it is 1 / ln(1 + q / (sqrt(c) - 1)), with c the mean excess degree.
double glass_temperature(const SpinSystem& system, Label spin_count);

}  // namespace spinodal
