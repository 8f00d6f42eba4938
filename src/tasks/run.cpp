#include "tasks/run.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <mutex>

#include "spinodal/errors.hpp"

namespace spinodal {
namespace {

/// Above this size, tasks run one at a time and share out their sweeps.
constexpr std::size_t largest_concurrent_task = 8'000'000;
/// Only a job that has finished reports more.
constexpr double most_progress = 0.99;

}  // namespace

Run::Run(const Budget& budget, RunOptions options)
    : budget_(budget),
      options_(std::move(options)),
      deadline_(budget.time_limit, options_.interrupt),
      team_(options_.ranks),
      random_(~options_.seed),
      work_limit_(budget.work.value_or(std::numeric_limits<std::uint64_t>::max())) {
  if (work_limit_ == 0) throw UsageError("the work must be at least 1");
  if (budget.time_limit && !(std::isfinite(*budget.time_limit) && *budget.time_limit >= 0)) {
    throw UsageError("the time limit must be a finite number of seconds, 0 or more");
  }
}

Run::Run(const Budget& budget, std::uint64_t seed, const Task& outer)
    : Run(budget, {.seed = seed}) {
  deadline_ = outer.deadline;
}

bool Run::open() const {
  return work_ == 0 || (work_ < work_limit_ && !halt_);
}

void Run::set_effort(std::uint64_t tasks) {
  if (by_effort()) end_after(tasks);
}

bool Run::continues(double effort_spent) {
  if (by_effort()) progress_ = std::max(progress_, effort_spent);
  if (effort_spent >= 1) end_effort();
  return open();
}

void Run::end_after(std::uint64_t tasks) {
  if (!halt_) work_limit_ = std::clamp(tasks, std::max<std::uint64_t>(work_, 1), work_limit_);
}

void Run::require_time(double seconds) {
  if (!halt_) halt_ = team_.halt(deadline_, seconds);
}

std::size_t Run::allowed(std::size_t count) const {
  return open() ? std::min<std::uint64_t>(count, work_limit_ - work_) : 0;
}

std::size_t Run::run_on(const Team& runners, std::size_t count, const Work& work) {
  const bool concurrent = count > 1 && task_size_ <= largest_concurrent_task;
  const Deadline never;
  std::mutex reporting;
  std::uint64_t tasks_done = work_;
  const auto attempt = [&](std::size_t place) -> std::optional<bool> {
    const std::uint64_t number = work_ + place;
    Task task{Random(options_.seed).stream(number), number == 0 ? never : deadline_,
              concurrent ? count : 1};
    if (task.deadline.passed()) return std::nullopt;
    try {
      work(place, task);
    } catch (const Abandoned&) {
      return std::nullopt;
    }
    const std::scoped_lock lock(reporting);
    report_progress(++tasks_done);
    return true;
  };
  const auto finished = runners.run<bool>(allowed(count), concurrent ? thread_count() : 1, attempt);
  const auto prefix = std::find(finished.begin(), finished.end(), std::nullopt) - finished.begin();
  const auto counted = static_cast<std::size_t>(std::ranges::min(team_.gather(prefix)));
  require_time(0);
  work_ += counted;
  return counted;
}

StopReason Run::stopped_by() const {
  if (halt_ == StopReason::interrupt || deadline_.interrupted()) return StopReason::interrupt;
  if (halt_ && work_ < work_limit_) return StopReason::time_limit;
  return work_ == budget_.work ? StopReason::work : StopReason::effort;
}

/// Of the work or of the time, whichever is nearer its end.
void Run::report_progress(std::uint64_t tasks_done) {
  if (!options_.on_progress) return;
  const double of_work = static_cast<double>(tasks_done) / static_cast<double>(work_limit_);
  const double of_time = budget_.time_limit > 0 ? seconds() / *budget_.time_limit : 0;
  progress_ = std::min(most_progress, std::max({progress_, of_work, of_time}));
  options_.on_progress({progress_, best_energy_});
}

void Run::finish() {
  if (options_.on_progress) options_.on_progress({1, best_energy_});
}

}  // namespace spinodal
