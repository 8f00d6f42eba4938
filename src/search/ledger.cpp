#include "search/ledger.hpp"

#include <algorithm>
#include <mutex>

#include "tasks/budget.hpp"
#include "tasks/parallel.hpp"

namespace spinodal {
namespace {

/// Above this cost, tasks run one at a time and share out their sweeps, to bound memory.
constexpr std::size_t largest_concurrent_cost = 8'000'000;

}  // namespace

Ledger::Ledger(const Problem& problem, const SolveOptions& options, const Deadline& deadline,
               std::uint64_t effort_work)
    : problem_(&problem),
      options_(options),
      deadline_(deadline),
      work_limit_(allowed_work(options.budget, effort_work)) {}

void Ledger::end_effort() {
  if (!options_.budget.work && !options_.budget.time_limit && !out_of_time_) work_limit_ = work_;
}

bool Ledger::open() const {
  return work_ == 0 || (work_ < work_limit_ && !out_of_time_);
}

std::vector<State> Ledger::run(std::size_t count, const Task& task) {
  const bool concurrent = count > 1 && problem_->system().cost() <= largest_concurrent_cost;
  std::vector<State> results(open() ? std::min<std::uint64_t>(count, work_limit_ - work_) : 0);
  std::vector<std::optional<double>> finish_times(results.size());
  const Deadline never;
  std::mutex reporting;
  std::uint64_t tasks_done = work_;
  double lowest = best_energy();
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
    steps_ += drive.steps;
    lowest = std::min(lowest, results[place].energy + problem_->offset());
    report_progress(++tasks_done, lowest);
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
  // No later task is quicker than the first, so one that has less time left could only overrun.
  const double needed = work_ == 1 ? deadline_.seconds() : 0;
  out_of_time_ = out_of_time_ || finished < results.size() || deadline_.passes_within(needed);
  results.resize(finished);
  return results;
}

double Ledger::best_energy() const {
  return trace_.empty() ? State().energy : trace_.back().energy;
}

void Ledger::record(const State& state, double seconds) {
  ++work_;
  const double energy = state.energy + problem_->offset();
  if (!(energy < best_energy())) return;
  best_ = state;
  problem_of_best_ = problem_;
  trace_.push_back({seconds, work_, energy});
}

void Ledger::report_progress(std::uint64_t tasks_done, double energy) const {
  if (!options_.run.on_progress) return;
  options_.run.on_progress(
      {fraction_spent(options_.budget, tasks_done, work_limit_, deadline_.seconds()), energy});
}

Solution Ledger::solution() const {
  Solution solution;
  solution.partition = problem_of_best_->partition(best_.spins);
  solution.energy = trace_.back().energy;
  solution.work = work_;
  solution.trace = trace_;
  solution.stopped_by = options_.budget.work ? StopReason::work : StopReason::effort;
  if (work_ < work_limit_ || deadline_.interrupted()) solution.stopped_by = deadline_.reason();
  solution.seconds = deadline_.seconds();
  return solution;
}

}  // namespace spinodal
