#pragma once

#include <span>
#include <vector>

#include "spinodal/scan.hpp"

namespace spinodal {

/// Finds the plateaus and marks their ranges. `confirmed` has the resolutions at which a search
/// bore the envelope out, in rising order: a range may be wide only because nobody looked inside
/// it.
std::vector<Plateau> mark_plateaus(const Graph& graph, std::span<ScanRange> ranges,
                                   std::span<const double> confirmed);

}  // namespace spinodal
