#include "search/search.hpp"

#include <algorithm>
#include <tuple>

#include "multilevel/reduction.hpp"
#include "search/operators.hpp"

namespace spinodal {
namespace {

struct FinishedTask {
  State state;
  std::uint64_t steps = 0;
  double seconds = 0;

  static auto fields(auto& self) { return std::tie(self.state, self.steps, self.seconds); }
};

}  // namespace

Search::Search(const Problem& whole, Run& tasks) : problem(whole), run(tasks) {
  run.set_task_size(problem.system.cost());
}

void Search::run_first_pass() {
  generation(problem, 1, [&](std::size_t, Task& task) { return first_pass(problem, task); });
  if (problem.parameters.length == 0) run.end_effort();
  if (!run.open()) return;
  // No later task is quicker than the first, so one that has less time left could only overrun.
  run.require_time(run.seconds());
}

std::vector<State> Search::generation(const Problem& reduced, std::size_t count,
                                      const MakeState& make) {
  TracePoint when{.work = run.work()};
  std::vector<State> states;
  for (FinishedTask& done : run.spread<FinishedTask>(count, [&](std::size_t place, Task& task) {
         return FinishedTask{make(place, task), task.steps, run.seconds()};
       })) {
    steps_ += done.steps;
    when = {std::max(when.seconds, done.seconds), when.work + 1};
    record(reduced, done.state, when);
    states.push_back(std::move(done.state));
  }
  return states;
}

void Search::record(const Problem& reduced, const State& state, TracePoint when) {
  if (state.energy >= best_.energy) return;
  best_ = state;
  spin_of_node_ = reduced.spin_of_node;
  trace_.emplace_back(when.seconds, when.work, state.energy);
  run.set_best_energy(state.energy);
}

Solution Search::solution() const {
  return {.partition = spin_of_node_ ? number_by_size(expand_to_nodes(*spin_of_node_, best_.spins))
                                     : number_by_size(best_.spins),
          .energy = best_.energy,
          .work = run.work(),
          .stopped_by = run.stopped_by(),
          .seconds = run.seconds(),
          .trace = trace_};
}

Solution solve(const Problem& problem, const SolveOptions& options, Run& run) {
  Search search(problem, run);
  switch (options.method) {
    case Method::temper:
      return temper(search, options.tempering);
    case Method::cross_entropy:
      return cross_entropy(search, options.cross_entropy);
    default:
      return anneal(search);
  }
}

Solution solve_within(const Task& outer, const Graph& graph, const SolveOptions& options) {
  Run run(options.budget, options.run.seed, outer);
  return solve({graph, options}, options, run);
}

Solution solve(const Graph& graph, const SolveOptions& options) {
  return with_run(options.budget, options.run,
                  [&](Run& run) { return solve({graph, options}, options, run); });
}

}  // namespace spinodal
