#pragma once

#include <span>

#include "cuts/problem.hpp"
#include "graph/components.hpp"
#include "tasks/deadline.hpp"
#include "tasks/random.hpp"

namespace spinodal {

/// Gathers nodes into small, tightly linked blocks by label propagation with a cap on mass (after
/// Meyerhenke, Sanders and Schulz 2014). No block spans two regions.
Pieces gather_cut_blocks(const CutProblem& problem, std::span<const Label> regions, Random& random,
                         const Deadline& deadline);

}  // namespace spinodal
