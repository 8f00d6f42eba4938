// The ways in which a scan looks for a better partition at one resolution.
#pragma once

#include <optional>
#include <span>

#include "search/problem.hpp"
#include "spinodal/scan.hpp"

namespace spinodal {

/// Lets the partitions that tie at a new corner adapt to its resolution, which costs little.
/// Returns none unless that gains.
std::optional<State> adapt_to_corner(const Problem& problem, std::span<const ScanRange> tied,
                                     Drive& drive);

/// Neighbouring ranges mostly share one basin, so breeding from them alone soon stalls. This also
/// starts afresh, or from the envelope's partition at another resolution.
State explore_corner(const Problem& problem, double resolution, std::span<const ScanRange> tied,
                     std::span<const ScanRange> envelope, Drive& drive);

}  // namespace spinodal
