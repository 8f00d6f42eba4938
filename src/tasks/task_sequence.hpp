#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "spinodal/run.hpp"
#include "tasks/drive.hpp"

namespace spinodal {

/// Runs one fixed sequence of tasks, a batch at a time. The budget decides only how long a prefix
/// of it counts, so the work replays a run at any thread count.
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
  /// Returns how many of the tasks count: the first so many.
  std::size_t run(std::size_t count, const Task& task);

  [[nodiscard]] std::uint64_t work() const { return work_; }
  [[nodiscard]] StopReason stopped_by() const;

 private:
  void report_progress(std::uint64_t tasks_done) const;

  const Budget& budget_;
  const RunOptions& run_;
  const Deadline& deadline_;
  std::uint64_t work_limit_;
  std::size_t cost_;
  std::uint64_t work_ = 0;
  bool out_of_time_ = false;
};

}  // namespace spinodal
