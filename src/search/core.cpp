#include "search/core.hpp"

#include <algorithm>

#include "multilevel/overlay.hpp"
#include "search/operators.hpp"

namespace spinodal {
namespace {

/// The quick partitions, the contraction and the polishing, in cycles of the whole system.
constexpr double cycles_around_a_core = 4;

Reduction<Problem> reduce_to_core(const Problem& problem, std::span<const State> starts) {
  const SpinSystem& system = problem.system;
  const SearchParameters& parameters = problem.parameters;
  if (system.size() > parameters.largest_whole_system) {
    Overlay overlay(system);
    for (const State& start : starts) overlay.add(start.spins);
    Reduction reduction(problem, overlay.pieces());
    const double shrinkage =
        static_cast<double>(system.cost()) / static_cast<double>(reduction.coarse.system.cost());
    if (shrinkage >= parameters.least_shrinkage || system.cost() > parameters.highest_whole_cost)
      return reduction;
  }
  return {problem, {singletons(system.size()), system.size()}};
}

}  // namespace

// The best state is offered at once, so that a budget that ends within a core has not been wasted.
std::vector<State> Core::generation(std::size_t count, double cycles,
                                    const std::function<Labels(std::size_t, Task&)>& make) {
  std::vector<State> states = search.run.spread<State>(
      count, [&](std::size_t place, Task& task) { return system.evaluate(make(place, task)); });
  if (states.size() < count) return {};
  cycles_spent += static_cast<double>(count) * cycles / shrinkage();
  const State& best = *std::ranges::min_element(states, {}, &State::energy);
  if (best.energy < search.best().energy) {
    search.offer(reduction.coarse, reduction.coarse.system.split_communities(best.spins));
  }
  return states;
}

Solution search_cores(Search& search, const std::function<std::vector<State>(Core&)>& search_core) {
  const Problem& problem = search.problem;
  Islands island(search.best(), problem.parameters.least_gain);
  const double allowed =
      problem.parameters.length * problem.parameters.cycles(problem.system.cost());
  double spent = 0;
  for (std::uint64_t number = 0; search.run.continues(spent / allowed); ++number) {
    const SpinSystem searched = problem.loosened_at_times(search.run.random());
    std::vector starts(std::from_range, island.parents(0));
    starts.append_range(search.generation(problem, Islands::pair, [&](std::size_t, Task& task) {
      return problem.settle(quick_partition(problem, searched, task), task);
    }));
    if (!search.run.open()) break;

    Reduction reduction = reduce_to_core(problem, starts);
    const SpinSystem system = reduction.coarse.system.with_limits(searched.limits());
    Core core{search, std::move(reduction), system, number};
    for (const State& start : starts)
      core.starts.push_back(system.evaluate(core.reduction.project(start.spins)));
    const std::vector<State> found = search_core(core);

    std::vector<State> offspring =
        search.generation(problem, found.size(), [&](std::size_t place, Task& task) {
          const State merged =
              merge(system, found[place], core.starts[0], problem.parameters.cooling, task);
          return polish(problem, core.reduction.expand(merged.spins), task);
        });
    island.advance(offspring);
    spent += core.cycles_spent + cycles_around_a_core;
  }
  return search.solution();
}

}  // namespace spinodal
