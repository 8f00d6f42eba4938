// Parallel tempering of a dense system, with the dense kernel in place of exact chains. Its flips
// do not keep detailed balance, so the ladder only searches, and its rungs stand where they start.
#include "search/dense/dense_search.hpp"
#include "search/tempering/ladder.hpp"

namespace spinodal {

Solution temper_densely(Search& search, const TemperingOptions& options) {
  DenseSearch dense(search);
  const DenseParameters& parameters = dense.parameters;
  const double unit = dense.temperature_unit();
  Ladder ladder({parameters.ladder.low * unit, parameters.ladder.high * unit, options.replicas});
  std::vector<State> replicas = dense.generation(
      ladder.size(), dense.anneal_sweeps(),
      [&](std::size_t, Task& task) { return dense.restart(dense.anneal_sweeps(), task); });
  const auto on = [&](std::size_t rung) -> State& { return replicas[ladder.replica_on(rung)]; };
  while (!replicas.empty() && dense.continues()) {
    // A last task freezes a copy of one of the two coldest replicas.
    std::vector<State> states = dense.generation(
        ladder.size() + 1, parameters.sweeps_per_exchange, [&](std::size_t rung, Task& task) {
          return rung < ladder.size()
                     ? dense.hold(on(rung).spins, ladder.temperature(rung) / unit,
                                  parameters.sweeps_per_exchange, task)
                     : dense.anneal(on(task.random.below(2UZ)).spins, parameters.ladder.low,
                                    parameters.sweeps_per_exchange, task);
        });
    if (states.empty()) break;
    for (std::size_t rung = 0; rung < ladder.size(); ++rung) on(rung) = std::move(states[rung]);
    ladder.exchange(std::vector(std::from_range, replicas | std::views::transform(&State::energy)),
                    search.run.random());
  }
  Solution solution = search.solution();
  if (ladder.exchanges() > 0) {
    solution.ladder = {
        ladder.statistics(), search.problem.system.size(), label_bound(solution.partition),
        ladder.exchanges(),  ladder.round_trips(),         false};
  }
  return solution;
}

}  // namespace spinodal
