#pragma once

#include <span>

#include "spinodal/scan.hpp"

namespace spinodal {

/// Finds the plateaus among the scan's ranges, and the widest of them. `confirmed` has the
/// resolutions at which a search bore the envelope out, in rising order: a range may be wide only
/// because nobody looked inside it.
void mark_plateaus(const Graph& graph, std::span<const double> confirmed, Scan& scan);

}  // namespace spinodal
