#include "spinodal/solve.hpp"

#include "search/cycle.hpp"
#include "tasks/parallel.hpp"

namespace spinodal {

Solution solve(const Graph& graph, const SolveOptions& options) {
  Solution solution;
  with_threads(options.run.threads, [&] {
    const Deadline deadline;
    const Hamiltonian hamiltonian(graph, options.model);
    const SpinSystem system(hamiltonian);
    const double unit = hamiltonian.total_weight() / static_cast<double>(graph.edge_count() + 1);
    for (solution.work = 0; solution.work < options.budget.work.value_or(8); ++solution.work) {
      Drive drive{Random(options.run.seed).stream(solution.work), deadline};
      Labels spins = singletons(system.size());
      if (unit > 0) cycle(system, spins, {0.4 * unit, 0.1 * unit, 20}, drive);
      spins = connected_pieces(graph.links(), spins).labels;
      const double energy = hamiltonian.energy(spins);
      if (solution.work == 0 || energy < solution.energy) {
        solution.energy = energy;
        solution.partition = number_by_size(spins);
      }
      solution.trace.push_back({deadline.seconds(), solution.work + 1, solution.energy});
    }
    solution.seconds = deadline.seconds();
  });
  return solution;
}

}  // namespace spinodal
