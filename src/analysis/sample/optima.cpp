#include <algorithm>
#include <cmath>
#include <map>

#include "analysis/sample/searches.hpp"
#include "spinodal/sample.hpp"
#include "tasks/parallel.hpp"
#include "tasks/task_sequence.hpp"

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

}  // namespace

Optima find_optima(const Graph& graph, const SolveOptions& options, std::size_t runs) {
  const Deadline deadline(options.budget.time_limit, options.run.interrupt);
  const Budget budget{.time_limit = options.budget.time_limit,
                      .work = std::max<std::size_t>(runs, 1)};
  TaskSequence sequence(budget, options.run, deadline, runs, graph.links().entry_count());
  Optima optima;
  std::map<Partition, Optimum> found;
  std::vector<Solution> batch(runs_per_batch);
  const auto solve_once = [&](std::size_t place, Drive& drive) {
    batch[place] = sampling::solve_in_random_order(deadline, graph, options, drive.random);
    drive.deadline.abandon_if_passed();
  };
  bool cut_short = false;  // Only the first search counts even if it is.
  with_threads(options.run.threads, [&] {
    while (sequence.work() < runs && sequence.open()) {
      for (const Solution& solution :
           std::span(batch).first(sequence.run(batch.size(), solve_once))) {
        ++found.try_emplace(solution.partition, Optimum{{}, solution.energy}).first->second.runs;
        optima.work += solution.work;
        cut_short |= solution.stopped_by == StopReason::interrupt;
      }
    }
  });
  optima.distinct = ranked_optima(std::move(found));
  optima.runs = sequence.work();
  optima.runs_at_best = runs_at_lowest_energy(optima.distinct);
  if (cut_short || optima.runs < runs) optima.stopped_by = deadline.reason();
  return optima;
}

}  // namespace spinodal
