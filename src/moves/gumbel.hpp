#pragma once

#include <array>
#include <cstddef>

namespace spinodal {

inline constexpr std::size_t gumbel_count = 2048;

/// Quantiles of the Gumbel distribution, shuffled. Adding T times such noise to each choice's gain
/// and taking the largest picks a choice with its Boltzmann weight, and needs no exp.
const std::array<float, gumbel_count>& gumbel_noise();

}  // namespace spinodal
