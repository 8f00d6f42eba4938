#pragma once

#include "spinodal/solve.hpp"
#include "tasks/task.hpp"

namespace spinodal::sampling {

/// A search within a task, with a new seed and the nodes in a new order. A search breaks ties by
/// node order whatever its seed, and would always miss some tied optima.
Solution solve_in_random_order(Task& task, const Graph& graph, SolveOptions options);

}  // namespace spinodal::sampling
