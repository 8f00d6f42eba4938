#include <algorithm>
#include <cmath>
#include <map>

#include "analysis/sample/searches.hpp"
#include "spinodal/sample.hpp"
#include "tasks/run.hpp"

namespace spinodal {
namespace {

constexpr std::size_t runs_per_batch = 32;
/// Tied partitions add their terms in different orders.
constexpr double energy_rounding = 1e-11;

std::vector<Optimum> ranked_optima(std::map<Partition, Optimum> found) {
  std::vector<Optimum> optima;
  while (!found.empty()) {
    auto entry = found.extract(found.begin());
    optima.push_back({std::move(entry.key()), entry.mapped().energy, entry.mapped().runs});
  }
  std::ranges::stable_sort(optima, {}, &Optimum::energy);
  return optima;
}

std::size_t runs_at_lowest_energy(std::span<const Optimum> ranked) {
  std::size_t runs = 0;
  for (const Optimum& optimum : ranked) {
    const double lowest = ranked[0].energy;
    if (optimum.energy <= lowest + energy_rounding * std::abs(lowest)) runs += optimum.runs;
  }
  return runs;
}

Optima search_repeatedly(const Graph& graph, SolveOptions options, std::size_t runs, Run& run) {
  options.budget.time_limit.reset();
  run.set_task_size(graph.links().entry_count());
  Optima optima;
  std::map<Partition, Optimum> found;
  std::vector<Solution> batch(runs_per_batch);
  const auto solve_once = [&](std::size_t place, Task& task) {
    // The first task has no deadline of its own, and its search counts even if it is cut short.
    Task bounded{task.random, run.deadline()};
    batch[place] = sampling::solve_in_random_order(bounded, graph, options);
    task.deadline.abandon_if_passed();
  };
  bool cut_short = false;
  while (run.work() < runs && run.open()) {
    for (const Solution& solution : std::span(batch).first(run.batch(batch.size(), solve_once))) {
      ++found.try_emplace(solution.partition, Optimum{{}, solution.energy}).first->second.runs;
      optima.work += solution.work;
      cut_short |= solution.stopped_by == StopReason::interrupt ||
                   solution.stopped_by == StopReason::time_limit;
    }
  }
  optima.distinct = ranked_optima(std::move(found));
  optima.runs = run.work();
  optima.runs_at_best = runs_at_lowest_energy(optima.distinct);
  if (cut_short || optima.runs < runs) optima.stopped_by = run.deadline().reason();
  return optima;
}

}  // namespace

Optima find_optima(const Graph& graph, const SolveOptions& options, std::size_t runs) {
  const Budget budget{.time_limit = options.budget.time_limit, .work = std::max(runs, 1UZ)};
  return with_run(budget, options.run,
                  [&](Run& run) { return search_repeatedly(graph, options, runs, run); });
}

}  // namespace spinodal
