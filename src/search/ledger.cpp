#include "search/ledger.hpp"

#include <algorithm>
#include <tuple>

namespace spinodal {
namespace {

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
    : problem_(std::make_shared<const Problem>(problem)),
      deadline_(deadline),
      tasks_(options.budget, options.run, deadline, effort_work, problem.system().cost()) {}

std::vector<State> Ledger::run(std::size_t count, const Task& task) {
  const auto timed = [&](std::size_t place, Drive& drive) {
    State state = task(place, drive);
    tasks_.note_energy(state.energy + problem_->offset());
    return FinishedTask{std::move(state), drive.steps, deadline_.seconds()};
  };
  TracePoint point{.work = work()};
  std::vector<State> results;
  for (FinishedTask& finished : tasks_.spread<FinishedTask>(count, timed)) {
    steps_ += finished.steps;
    point = {std::max(point.seconds, finished.seconds), point.work + 1,
             finished.state.energy + problem_->offset()};
    if (point.energy < (trace_.empty() ? State().energy : trace_.back().energy)) {
      best_ = finished.state;
      problem_of_best_ = problem_;
      trace_.push_back(point);
    }
    results.push_back(std::move(finished.state));
  }
  // No later task is quicker than the first, so one that has less time left could only overrun.
  if (work() == 1) tasks_.require_time(deadline_.seconds());
  return results;
}

Solution Ledger::solution() const {
  Solution solution;
  solution.partition = problem_of_best_->partition(best_.spins);
  solution.energy = trace_.back().energy;
  solution.work = work();
  solution.trace = trace_;
  solution.stopped_by = tasks_.stopped_by();
  solution.seconds = deadline_.seconds();
  return solution;
}

}  // namespace spinodal
