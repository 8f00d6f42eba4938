// Every job is one fixed sequence of tasks, in batches. A task depends only on the seed, its own
// number and earlier batches, and the budget decides only how long a prefix of the sequence counts.
// That is why a result repeats at any thread or rank count, and why its work replays it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "spinodal/run.hpp"
#include "tasks/parallel.hpp"
#include "tasks/task.hpp"
#include "tasks/team.hpp"

namespace spinodal {

/// Owns a job's budget, clock, progress, random streams and ranks. `with_run` adds its threads.
class Run {
 public:
  /// Takes the task's place in its batch.
  using Work = std::function<void(std::size_t, Task&)>;

  /// Starts the clock. Throws UsageError for a budget out of range.
  Run(const Budget& budget, RunOptions options);
  /// A run inside a task of another, which ends with that task's deadline at the latest.
  Run(const Budget& budget, std::uint64_t seed, const Task& outer);

  /// Whether the budget allows another task. The first is always allowed, and never abandoned.
  [[nodiscard]] bool open() const;
  /// Whether the clock or an interrupt has closed it.
  [[nodiscard]] bool halted() const { return halt_.has_value(); }

  /// A time limit or a count of work takes the place of the effort. Otherwise the job says what its
  /// effort means, in one of two ways. It may give the number of tasks, and may lower that later.
  void set_effort(std::uint64_t tasks);
  void end_effort() { set_effort(work_); }
  /// Or, where tasks differ in cost, it asks before each stage whether to go on, and gives the
  /// share of its effort that is spent. A stage that has begun is finished.
  [[nodiscard]] bool continues(double effort_spent);
  /// Ends any budget after that many tasks, because more could find nothing.
  void end_after(std::uint64_t tasks);
  /// Ends it here unless that many seconds are left.
  void require_time(double seconds);
  /// The size of the system that each task holds. Large tasks run one at a time, to bound memory.
  void set_task_size(std::size_t cost) { task_size_ = cost; }

  /// Returns how many of the tasks count: the first so many. Every rank runs them all.
  std::size_t batch(std::size_t count, const Work& work) { return run_on(Team(), count, work); }
  /// The same for tasks that change nothing and return a result, which ranks can share out.
  /// Returns the results that count.
  template <class Result, class Make>
  std::vector<Result> spread(std::size_t count, Make&& make) {
    std::vector<std::optional<Result>> made(allowed(count));
    const auto keep = [&](std::size_t place, Task& task) { made[place] = make(place, task); };
    made.resize(run_on(team_, count, keep));
    team_.pool(made);
    std::vector<Result> results;
    results.reserve(made.size());
    for (std::optional<Result>& result : made) results.push_back(std::move(*result));
    return results;
  }

  /// For what is drawn between batches. No task has this stream.
  [[nodiscard]] Random& random() { return random_; }
  /// Progress reports carry it.
  void set_best_energy(double energy) { best_energy_ = energy; }
  /// Reports that the job is done.
  void finish();

  [[nodiscard]] Effort effort() const { return budget_.effort; }
  [[nodiscard]] const Deadline& deadline() const { return deadline_; }
  [[nodiscard]] double seconds() const { return deadline_.seconds(); }
  [[nodiscard]] std::uint64_t work() const { return work_; }
  [[nodiscard]] StopReason stopped_by() const;

 private:
  [[nodiscard]] std::size_t allowed(std::size_t count) const;
  std::size_t run_on(const Team& runners, std::size_t count, const Work& work);
  [[nodiscard]] bool by_effort() const { return !budget_.work && !budget_.time_limit; }
  void report_progress(std::uint64_t tasks_done);

  Budget budget_;
  RunOptions options_;
  Deadline deadline_;
  Team team_;
  Random random_;
  std::uint64_t work_limit_;
  std::size_t task_size_ = 0;
  std::uint64_t work_ = 0;
  std::optional<StopReason> halt_;
  std::optional<double> best_energy_;
  double progress_ = 0;
};

/// Calls job(run) on the threads that the options ask for, and returns its result.
template <class Job>
auto with_run(const Budget& budget, const RunOptions& options, Job&& job) {
  Run run(budget, options);
  decltype(job(run)) result;
  with_threads(options.threads, [&] { result = job(run); });
  run.finish();
  return result;
}

}  // namespace spinodal
