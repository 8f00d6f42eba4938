#pragma once

#include <functional>
#include <vector>

#include "search/problem.hpp"
#include "tasks/run.hpp"

namespace spinodal {

/// A solver's view of its Run: tasks make states, and the best of any task is the result.
class Search {
 public:
  /// Takes the task's place in its generation, and returns a settled state. It may run on another
  /// rank, so it must change nothing else.
  using MakeState = std::function<State(std::size_t, Task&)>;

  /// Both must outlive it.
  Search(const Problem& whole, Run& tasks);

  /// The first task of every solver, and all of the fast effort.
  void run_first_pass();
  /// Returns the states of the tasks that count: all `count` of them, unless the budget ran out.
  /// They are states of `reduced`, which is the problem or a contraction of it.
  std::vector<State> generation(const Problem& reduced, std::size_t count, const MakeState& make);
  /// For a settled state that no task returned as such.
  void offer(const Problem& reduced, const State& state) {
    record(reduced, state, {run.seconds(), run.work()});
  }

  [[nodiscard]] const State& best() const { return best_; }
  /// Added up over the tasks that count.
  [[nodiscard]] std::uint64_t steps() const { return steps_; }
  [[nodiscard]] Solution solution() const;

  const Problem& problem;
  Run& run;

 private:
  void record(const Problem& reduced, const State& state, TracePoint when);

  State best_;
  std::shared_ptr<const Labels> spin_of_node_;  ///< In the problem that best_ is a state of.
  std::uint64_t steps_ = 0;
  std::vector<TracePoint> trace_;
};

/// The solvers. Each throws UsageError for options out of range.
Solution anneal(Search& search);
Solution temper(Search& search, const TemperingOptions& options);
Solution cross_entropy(Search& search, const CrossEntropyOptions& options);

/// With the solver that the options name. The run stands for their budget and run options.
Solution solve(const Problem& problem, const SolveOptions& options, Run& run);
/// A search inside a task of another job. It ends early if that task's deadline passes.
Solution solve_within(const Task& outer, const Graph& graph, const SolveOptions& options);

}  // namespace spinodal
