#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <vector>

#include "spinodal/run.hpp"
#include "tasks/drive.hpp"
#include "tasks/team.hpp"

namespace spinodal {

/// Runs one fixed sequence of tasks, a batch at a time. The budget decides only how long a prefix
/// of it counts, so the work replays a run at any thread or rank count.
class TaskSequence {
 public:
  /// Takes the task's place in its batch.
  using Task = std::function<void(std::size_t, Drive&)>;

  /// `effort_work` is the number of tasks that the effort stands for, and `cost` the size of the
  /// system that each holds. The options must outlive it. Throws UsageError for a bad budget.
  TaskSequence(const Budget& budget, const RunOptions& run, const Deadline& deadline,
               std::uint64_t effort_work, std::size_t cost);

  /// Whether the budget allows another task. The first is always allowed, and never abandoned.
  [[nodiscard]] bool open() const;
  /// Whether the clock or an interrupt has closed it.
  [[nodiscard]] bool halted() const { return halt_.has_value(); }
  /// Returns how many of the tasks count: the first so many. Every rank runs them all.
  std::size_t run(std::size_t count, const Task& task);

  /// The same for tasks that change nothing and return a result, which ranks can share out.
  /// Returns the results that count.
  template <class Result, class Make>
  std::vector<Result> spread(std::size_t count, Make&& make) {
    std::vector<std::optional<Result>> made(allowed(count));
    const auto keep = [&](std::size_t place, Drive& drive) { made[place] = make(place, drive); };
    made.resize(run_on(team_, count, keep));
    team_.pool(made);
    std::vector<Result> results;
    results.reserve(made.size());
    for (std::optional<Result>& result : made) results.push_back(std::move(*result));
    return results;
  }

  /// Progress reports carry the lowest energy noted. Tasks may call it.
  void note_energy(double energy);
  /// Ends the sequence here if the budget is an effort, and not a time limit or a count of work.
  void end_effort();
  /// Adds that many tasks to such a budget, unless it has been ended.
  void extend_effort(std::uint64_t tasks);
  /// Ends it here unless that many seconds are left.
  void require_time(double seconds);

  [[nodiscard]] std::uint64_t work() const { return work_; }
  [[nodiscard]] StopReason stopped_by() const;

 private:
  [[nodiscard]] std::size_t allowed(std::size_t count) const;
  std::size_t run_on(Team& runners, std::size_t count, const Task& task);
  [[nodiscard]] bool by_effort() const { return !budget_.work && !budget_.time_limit; }
  void report_progress(std::uint64_t tasks_done);

  const Budget& budget_;
  const RunOptions& run_;
  const Deadline& deadline_;
  std::uint64_t work_limit_;
  std::size_t cost_;
  std::uint64_t work_ = 0;
  bool effort_ended_ = false;
  Team team_;
  std::optional<StopReason> halt_;
  std::mutex reporting_;
  std::optional<double> lowest_energy_;
  double fraction_reported_ = 0;
};

}  // namespace spinodal
