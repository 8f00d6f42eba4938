#pragma once

#include "cuts/problem.hpp"

namespace spinodal {

/// Up to here, even a complete graph is enumerated in milliseconds.
inline constexpr NodeId most_enumerated_nodes = 20;

/// The best of all cuts, by branch and bound. It is infeasible only if they all are.
Cut exact_cut(const CutProblem& problem);

}  // namespace spinodal
