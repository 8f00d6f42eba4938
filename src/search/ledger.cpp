#include "search/ledger.hpp"

#include <algorithm>
#include <mutex>

#include "tasks/budget.hpp"
#include "tasks/parallel.hpp"

namespace spinodal {
namespace {

/// Above this cost, tasks run one at a time and share out their sweeps, to bound memory.
constexpr std::size_t largest_concurrent_cost = 8'000'000;

struct FinishedTask {
  State state;
  std::uint64_t steps = 0;
  double seconds = 0;

  static auto fields(auto& self) {
    return std::tie(self.state.spins, self.state.energy, self.steps, self.seconds);
  }
};

}  // namespace

Ledger::Ledger(const Problem& problem, const SolveOptions& options, const Deadline& deadline,
               std::uint64_t effort_work)
    : problem_(&problem),
      options_(options),
      deadline_(deadline),
      work_limit_(allowed_work(options.budget, effort_work)) {}

void Ledger::end_effort() {
  if (!options_.budget.work && !options_.budget.time_limit && !halt_) work_limit_ = work_;
}

bool Ledger::open() const {
  return work_ == 0 || (work_ < work_limit_ && !halt_);
}

std::vector<State> Ledger::run(std::size_t count, const Task& task) {
  const bool concurrent = count > 1 && problem_->system().cost() <= largest_concurrent_cost;
  const std::size_t allowed = open() ? std::min<std::uint64_t>(count, work_limit_ - work_) : 0;
  const Deadline never;
  std::mutex reporting;
  std::uint64_t tasks_done = work_;
  double lowest = best_energy();
  const auto attempt = [&](std::size_t place) -> std::optional<FinishedTask> {
    Drive drive{Random(options_.run.seed).stream(work_ + place),
                work_ + place == 0 ? never : deadline_, concurrent};
    try {
      drive.deadline.abandon_if_passed();
      State state = task(place, drive);
      const std::scoped_lock lock(reporting);
      lowest = std::min(lowest, state.energy + problem_->offset());
      report_progress(++tasks_done, lowest);
      return FinishedTask{std::move(state), drive.steps, deadline_.seconds()};
    } catch (const Abandoned&) {
      return std::nullopt;
    }
  };

  std::vector<State> results;
  double seconds = 0;
  for (auto& finished :
       team_.run<FinishedTask>(allowed, concurrent ? thread_count() : 1, attempt)) {
    if (!finished) break;
    seconds = std::max(seconds, finished->seconds);
    steps_ += finished->steps;
    record(finished->state, seconds);
    results.push_back(std::move(finished->state));
  }
  // No later task is quicker than the first, so one that has less time left could only overrun.
  if (!halt_) halt_ = team_.halt(deadline_, work_ == 1 ? deadline_.seconds() : 0);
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
  if (work_ < work_limit_) solution.stopped_by = StopReason::time_limit;
  if (halt_ == StopReason::interrupt || deadline_.interrupted()) {
    solution.stopped_by = StopReason::interrupt;
  }
  solution.seconds = deadline_.seconds();
  return solution;
}

}  // namespace spinodal
