#include "tasks/task_sequence.hpp"

#include <algorithm>

#include "tasks/budget.hpp"
#include "tasks/parallel.hpp"

namespace spinodal {

TaskSequence::TaskSequence(const Budget& budget, const RunOptions& run, const Deadline& deadline,
                           std::uint64_t effort_work, std::size_t cost)
    : budget_(budget),
      run_(run),
      deadline_(deadline),
      work_limit_(allowed_work(budget, effort_work)),
      cost_(cost) {}

bool TaskSequence::open() const {
  return work_ == 0 || (work_ < work_limit_ && !halt_);
}

std::size_t TaskSequence::allowed(std::size_t count) const {
  return open() ? std::min<std::uint64_t>(count, work_limit_ - work_) : 0;
}

std::size_t TaskSequence::run(std::size_t count, const Task& task) {
  Team this_rank;
  return run_on(this_rank, count, task);
}

std::size_t TaskSequence::run_on(Team& runners, std::size_t count, const Task& task) {
  // Above this, tasks run one at a time and share out their sweeps, to bound memory.
  constexpr std::size_t largest_concurrent_cost = 8'000'000;
  const bool concurrent = count > 1 && cost_ <= largest_concurrent_cost;
  const Deadline never;
  std::uint64_t tasks_done = work_;
  const auto attempt = [&](std::size_t place) -> std::optional<bool> {
    Drive drive{Random(run_.seed).stream(work_ + place), work_ + place == 0 ? never : deadline_,
                concurrent ? count : 1};
    if (drive.deadline.passed()) return std::nullopt;
    try {
      task(place, drive);
    } catch (const Abandoned&) {
      return std::nullopt;
    }
    const std::scoped_lock lock(reporting_);
    report_progress(++tasks_done);
    return true;
  };
  const auto finished =
      runners.run<bool>(allowed(count), concurrent ? thread_count() + 0 : 1, attempt);
  const auto prefix = std::find(finished.begin(), finished.end(), std::nullopt) - finished.begin();
  const auto counted = static_cast<std::size_t>(std::ranges::min(team_.gather(prefix)));
  require_time(0);
  work_ += counted;
  return counted;
}

void TaskSequence::note_energy(double energy) {
  const std::scoped_lock lock(reporting_);
  lowest_energy_ = std::min(energy, lowest_energy_.value_or(energy));
}

void TaskSequence::end_effort() {
  if (by_effort() && !halt_) work_limit_ = work_;
  effort_ended_ = true;
}

void TaskSequence::extend_effort(std::uint64_t tasks) {
  if (by_effort() && !effort_ended_) work_limit_ += tasks;
}

void TaskSequence::require_time(double seconds) {
  if (!halt_) halt_ = team_.halt(deadline_, seconds);
}

StopReason TaskSequence::stopped_by() const {
  if (halt_ == StopReason::interrupt || deadline_.interrupted()) return StopReason::interrupt;
  if (halt_ && work_ < work_limit_) return StopReason::time_limit;
  return work_ == budget_.work ? StopReason::work : StopReason::effort;
}

void TaskSequence::report_progress(std::uint64_t tasks_done) {
  if (!run_.on_progress) return;
  fraction_reported_ = std::max(
      fraction_reported_, fraction_spent(budget_, tasks_done, work_limit_, deadline_.seconds()));
  run_.on_progress({fraction_reported_, lowest_energy_});
}

}  // namespace spinodal
