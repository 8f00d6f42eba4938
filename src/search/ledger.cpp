#include "search/ledger.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "spinodal/errors.hpp"
#include "tasks/parallel.hpp"

namespace spinodal {
namespace {

/// Above this cost, tasks run one at a time and share out their sweeps, to bound memory.
constexpr std::size_t largest_concurrent_cost = 8'000'000;

std::uint64_t work_limit_of(const Budget& budget, std::uint64_t effort_work) {
  if (budget.work == 0U) throw UsageError("the work must be at least 1");
  if (budget.time_limit && !(std::isfinite(*budget.time_limit) && *budget.time_limit >= 0)) {
    throw UsageError("the time limit must be a finite number of seconds, 0 or more");
  }
  return budget.work.value_or(budget.time_limit ? std::numeric_limits<std::uint64_t>::max()
                                                : effort_work);
}

}  // namespace

Ledger::Ledger(const Problem& problem, const SolveOptions& options, const Deadline& deadline,
               std::uint64_t effort_work)
    : problem_(problem),
      options_(options),
      deadline_(deadline),
      work_limit_(work_limit_of(options.budget, effort_work)) {}

bool Ledger::open() const {
  return work_ == 0 || (work_ < work_limit_ && !out_of_time_);
}

std::vector<State> Ledger::run(std::size_t count, const Task& task) {
  const bool concurrent = count > 1 && problem_.system().cost() <= largest_concurrent_cost;
  std::vector<State> results(open() ? std::min<std::uint64_t>(count, work_limit_ - work_) : 0);
  std::vector<std::optional<double>> finish_times(results.size());
  const Deadline never;
  std::mutex reporting;
  std::uint64_t tasks_done = work_;
  const auto attempt = [&](std::size_t place) {
    Drive drive{Random(options_.run.seed).stream(work_ + place),
                work_ + place == 0 ? never : deadline_, concurrent};
    try {
      drive.deadline.abandon_if_passed();
      results[place] = task(place, drive);
    } catch (const Abandoned&) {
      return;
    }
    finish_times[place] = deadline_.seconds();
    const std::scoped_lock lock(reporting);
    report_progress(++tasks_done);
  };
  parallel_ranges(results.size(), concurrent ? 1 : count + 1,
                  [&](std::size_t begin, std::size_t end) {
                    for (std::size_t place = begin; place < end; ++place) attempt(place);
                  });

  std::size_t finished = 0;
  for (double seconds = 0; finished < results.size() && finish_times[finished]; ++finished) {
    seconds = std::max(seconds, *finish_times[finished]);
    record(results[finished], seconds);
  }
  out_of_time_ = out_of_time_ || finished < results.size() || deadline_.passed();
  results.resize(finished);
  return results;
}

void Ledger::record(const State& state, double seconds) {
  ++work_;
  if (state.energy >= best_.energy) return;
  best_ = state;
  trace_.push_back({seconds, work_, state.energy + problem_.offset()});
}

void Ledger::report_progress(std::uint64_t tasks_done) const {
  if (!options_.run.on_progress) return;
  double fraction = static_cast<double>(tasks_done) / static_cast<double>(work_limit_);
  if (const auto& limit = options_.budget.time_limit) {
    fraction = std::max(fraction, *limit > 0 ? deadline_.seconds() / *limit : 1);
  }
  options_.run.on_progress({std::min(1.0, fraction),
                            trace_.empty() ? std::nullopt : std::optional(trace_.back().energy)});
}

Solution Ledger::solution() const {
  Solution solution;
  solution.partition = problem_.partition(best_.spins);
  solution.energy = best_.energy + problem_.offset();
  solution.work = work_;
  solution.trace = trace_;
  solution.stopped_by = options_.budget.work ? StopReason::work : StopReason::effort;
  if (work_ < work_limit_ || deadline_.interrupted()) solution.stopped_by = deadline_.reason();
  solution.seconds = deadline_.seconds();
  return solution;
}

}  // namespace spinodal
