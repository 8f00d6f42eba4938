#pragma once

#include "cuts/problem.hpp"
#include "tasks/deadline.hpp"

namespace spinodal {

/// Up to here enumeration always ends, in milliseconds even on a complete graph.
inline constexpr NodeId surely_enumerated_nodes = 20;
/// Up to here it often does, given a good cut to beat.
inline constexpr NodeId most_enumerated_nodes = 40;

/// Replaces the cut by any better one that branch and bound meets before it gives up.
/// Returns whether it saw them all; the cut is then infeasible only if every cut is.
bool enumerate_cuts(const CutProblem& problem, Cut& best, const Deadline& deadline);

}  // namespace spinodal
