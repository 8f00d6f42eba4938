#pragma once

#include "cuts/problem.hpp"
#include "tasks/deadline.hpp"

namespace spinodal {

/// A local optimum no worse than the start, by passes after Fiduccia and Mattheyses (1982): flip
/// the most promising node, uphill or not, never flip it again, and go back to the best cut passed.
Cut quench_cut(const CutProblem& problem, Cut start, const Deadline& deadline);

}  // namespace spinodal
