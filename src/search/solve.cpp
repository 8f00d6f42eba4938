#include "spinodal/solve.hpp"

#include "search/anneal.hpp"
#include "tasks/parallel.hpp"

namespace spinodal {

Solution solve(const Graph& graph, const SolveOptions& options) {
  const Deadline deadline(options.budget.time_limit, options.run.interrupt);
  Solution solution;
  with_threads(options.run.threads,
               [&] { solution = anneal(Problem(graph, options), options, deadline); });
  return solution;
}

}  // namespace spinodal
