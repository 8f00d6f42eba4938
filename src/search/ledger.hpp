// Every solver is one fixed sequence of tasks, in generations. A task depends only on the seed, its
// own number and earlier generations, and a budget decides only how long a prefix of the sequence
// counts. That is why a result repeats at any thread or rank count, and why its work replays it.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "search/problem.hpp"
#include "tasks/task_sequence.hpp"

namespace spinodal {

/// Runs a solver's tasks, and keeps the count of work, the best state and the trace.
class Ledger {
 public:
  /// Takes the task's place in its generation. Returns a settled state, or none (State{}).
  /// It may run on another rank, so it must change nothing else.
  using Task = std::function<State(std::size_t, Drive&)>;

  /// The clock is the deadline's. `effort_work` is the number of tasks that the effort stands for.
  Ledger(const Problem& problem, const SolveOptions& options, const Deadline& deadline,
         std::uint64_t effort_work);

  /// Whether the budget allows another task. The first is always allowed, and never abandoned.
  [[nodiscard]] bool open() const { return tasks_.open(); }

  /// Runs a generation, and returns the results of the tasks that count: all `count` of them,
  /// unless the budget ran out.
  std::vector<State> run(std::size_t count, const Task& task);

  /// From now on, tasks return states of this problem.
  void continue_on(const Problem& problem) { problem_ = std::make_shared<const Problem>(problem); }

  /// See TaskSequence.
  [[nodiscard]] bool halted() const { return tasks_.halted(); }
  void end_effort() { tasks_.end_effort(); }
  void extend_effort(std::uint64_t tasks) { tasks_.extend_effort(tasks); }

  /// Added up over the drives of the tasks that count.
  [[nodiscard]] std::uint64_t steps() const { return steps_; }
  [[nodiscard]] std::uint64_t work() const { return tasks_.work(); }
  [[nodiscard]] const State& best() const { return best_; }
  [[nodiscard]] Solution solution() const;

 private:
  std::shared_ptr<const Problem> problem_;
  std::shared_ptr<const Problem> problem_of_best_ = problem_;
  const Deadline& deadline_;
  TaskSequence tasks_;
  std::uint64_t steps_ = 0;
  State best_;
  std::vector<TracePoint> trace_;
};

}  // namespace spinodal
