#pragma once

#include "search/problem.hpp"

namespace spinodal {

/// Parallel tempering of exact chains, with quenched copies of the replicas overlaid on the best.
Solution temper(const Problem& problem, const SolveOptions& options, const Deadline& deadline);

}  // namespace spinodal
