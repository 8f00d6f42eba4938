#include "tasks/task_sequence.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <mutex>

#include "spinodal/errors.hpp"
#include "tasks/parallel.hpp"

namespace spinodal {

TaskSequence::TaskSequence(const Budget& budget, const RunOptions& run, const Deadline& deadline,
                           std::uint64_t effort_work, std::size_t cost)
    : budget_(budget),
      run_(run),
      deadline_(deadline),
      work_limit_(budget.work.value_or(budget.time_limit ? std::numeric_limits<std::uint64_t>::max()
                                                         : effort_work)),
      cost_(cost) {
  if (budget.work == 0U) throw UsageError("the work must be at least 1");
  if (budget.time_limit && !(std::isfinite(*budget.time_limit) && *budget.time_limit >= 0)) {
    throw UsageError("the time limit must be a finite number of seconds, 0 or more");
  }
}

bool TaskSequence::open() const {
  return work_ == 0 || (work_ < work_limit_ && !out_of_time_);
}

std::size_t TaskSequence::run(std::size_t count, const Task& task) {
  // Above this, tasks run one at a time and share out their sweeps, to bound memory.
  constexpr std::size_t largest_concurrent_cost = 8'000'000;
  const bool concurrent = count > 1 && cost_ <= largest_concurrent_cost;
  std::vector<bool> finished(open() ? std::min<std::uint64_t>(count, work_limit_ - work_) : 0);
  const Deadline never;
  std::mutex reporting;
  std::uint64_t tasks_done = work_;
  const auto attempt = [&](std::size_t place) {
    Drive drive{Random(run_.seed).stream(work_ + place), work_ + place == 0 ? never : deadline_,
                concurrent};
    if (drive.deadline.passed()) return;
    try {
      task(place, drive);
    } catch (const Abandoned&) {
      return;
    }
    const std::scoped_lock lock(reporting);
    finished[place] = true;
    report_progress(++tasks_done);
  };
  parallel_ranges(finished.size(), concurrent ? 1 : count + 1,
                  [&](std::size_t begin, std::size_t end) {
                    for (std::size_t place = begin; place < end; ++place) attempt(place);
                  });
  const auto counted =
      static_cast<std::size_t>(std::ranges::find(finished, false) - finished.begin());
  out_of_time_ = out_of_time_ || counted < finished.size() || deadline_.passed();
  work_ += counted;
  return counted;
}

StopReason TaskSequence::stopped_by() const {
  if (deadline_.interrupted() || (out_of_time_ && work_ < work_limit_)) return deadline_.reason();
  return budget_.work ? StopReason::work : StopReason::effort;
}

void TaskSequence::report_progress(std::uint64_t tasks_done) const {
  if (!run_.on_progress) return;
  double fraction = static_cast<double>(tasks_done) / static_cast<double>(work_limit_);
  if (const auto& limit = budget_.time_limit) {
    fraction = std::max(fraction, *limit > 0 ? deadline_.seconds() / *limit : 1);
  }
  run_.on_progress({.fraction = std::min(1.0, fraction)});
}

}  // namespace spinodal
