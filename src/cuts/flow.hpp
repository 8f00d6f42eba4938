// A set beats a ratio r exactly when its cut weight less r times its mass is negative, and one
// maximum flow minimises that over all ways to place any chosen nodes.
#pragma once

#include "cuts/max_flow.hpp"
#include "cuts/problem.hpp"
#include "tasks/deadline.hpp"

namespace spinodal {

/// MQI (Lang and Rao 2004): shrinks one side to its subset of least weight for its mass, and
/// returns the best cut on the way. Subsets whose ratio is not below `ratio` are not looked for.
Cut shrink_by_flow(const CutProblem& problem, Cut start, Side side, double ratio,
                   FlowPatience patience, const Deadline& deadline);

/// Redraws the cut within a band around it, which takes that share of the lighter side's mass from
/// each side. The result is quenched, and no worse than the start.
Cut redraw_by_flow(const CutProblem& problem, Cut start, double band_share,
                   const Deadline& deadline);

}  // namespace spinodal
