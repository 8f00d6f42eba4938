// The searches that sampling is built on.
#pragma once

#include "spinodal/solve.hpp"
#include "tasks/deadline.hpp"
#include "tasks/random.hpp"

namespace spinodal::sampling {

/// As solve, but a time limit in the options does not replace the effort: it is that of the
/// deadline, at which the search ends early. Reports no progress.
Solution solve_before(const Deadline& deadline, const Graph& graph, SolveOptions options);

/// The same with a new seed and the nodes in a new order. A search breaks ties by node order
/// whatever its seed, and would always miss some tied optima.
Solution solve_in_random_order(const Deadline& deadline, const Graph& graph, SolveOptions options,
                               Random& random);

}  // namespace spinodal::sampling
