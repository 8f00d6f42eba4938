#include "spinodal/resolution.hpp"

#include "analysis/resolution/rare_groups.hpp"
#include "analysis/resolution/survey.hpp"
#include "search/search.hpp"

namespace spinodal {
namespace {

AutoSolution solve_at_best_scale(const Graph& graph, SolveOptions options, bool searches_on,
                                 Run& run) {
  const Describer describer(graph, options.model.null);
  const Survey survey(graph, describer, options, affordable_improvements(graph), run);
  Contender chosen = survey.best();
  const bool has_start = !options.constraints.initial.empty();
  options.model.resolution = chosen.resolution;
  options.constraints.initial.assign_range(chosen.partition);
  const Problem problem(graph, options);
  AutoSolution result;
  Solution& solution = result;
  if (searches_on && run.open()) solution = solve(problem, options, run);
  if (solution.partition.empty()) {
    solution = {.partition = Partition(std::from_range, chosen.partition),
                .energy = Hamiltonian(graph, options.model).energy(chosen.partition),
                .work = run.work(),
                .stopped_by = run.stopped_by(),
                .trace = {}};
    solution.trace = {{run.seconds(), run.work(), solution.energy}};
  }
  // Parting raises the energy, which a start forbids, and could break a limit.
  if (searches_on && !has_start && !problem.system.constrained()) {
    const Contender& finer = survey.finer_than(chosen.resolution);
    if (const auto parted =
            part_rare_groups(problem, describer, solution.partition, finer.partition,
                             finer.resolution / chosen.resolution)) {
      result.rare_groups = parted->groups;
      solution.partition = number_by_size(parted->state.spins);
      solution.energy = parted->state.energy;
    }
  }
  for (const Contender& each : survey.contenders())
    result.tried.push_back(scale_of(each, describer));
  chosen = contender(graph, describer, chosen.resolution, solution.partition);
  result.scale = judge_choice(chosen, survey.contenders(), describer);
  solution.seconds = run.seconds();
  return result;
}

}  // namespace

AutoSolution solve_auto(const Graph& graph, const SolveOptions& options) {
  return with_run(options.budget, options.run,
                  [&](Run& run) { return solve_at_best_scale(graph, options, true, run); });
}

AutoSolution choose_resolution(const Graph& graph, const SolveOptions& options) {
  return with_run(options.budget, options.run,
                  [&](Run& run) { return solve_at_best_scale(graph, options, false, run); });
}

}  // namespace spinodal
