#include "spinodal/solve.hpp"

#include "search/anneal.hpp"
#include "search/cross_entropy.hpp"
#include "search/temper.hpp"
#include "tasks/parallel.hpp"

namespace spinodal {

Solution solve(const Graph& graph, const SolveOptions& options) {
  const Deadline deadline(options.budget.time_limit, options.run.interrupt);
  const auto solver = options.method == Method::temper          ? temper
                      : options.method == Method::cross_entropy ? cross_entropy
                                                                : anneal;
  Solution solution;
  with_threads(options.run.threads,
               [&] { solution = solver(Problem(graph, options), options, deadline); });
  return solution;
}

}  // namespace spinodal
