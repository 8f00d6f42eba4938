#pragma once

#include <optional>
#include <span>

#include "cuts/problem.hpp"
#include "tasks/deadline.hpp"

namespace spinodal {

/// Flows on meshes take more than linear time, so each has a limit on its steps.
enum class FlowPatience { brief, thorough };

/// Places each node of a graph so as to minimise the weight cut, less the pulls of the nodes on
/// side 1. Empty if the deadline passes or the patience runs out.
std::optional<Sides> minimum_cut(const Adjacency& links, std::span<const double> pulls,
                                 FlowPatience patience, const Deadline& deadline);

}  // namespace spinodal
