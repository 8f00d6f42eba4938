#pragma once

#include "search/problem.hpp"

namespace spinodal {

/// Multilevel simulated annealing, with results overlaid in a tournament.
Solution anneal(const Problem& whole, const SolveOptions& options, const Deadline& deadline);

}  // namespace spinodal
