// Parallel tempering (Hukushima and Nemoto, "Exchange Monte Carlo method", 1996). Copies of the
// system run at a ladder of temperatures and trade places, so that a state trapped in the cold can
// warm up, rearrange and come back. Each core gets a new ladder. Every few exchanges, copies of two
// replicas are quenched and merged with what earlier copies found; the chains are never touched.
#include <algorithm>
#include <bit>
#include <string>

#include "model/transition.hpp"
#include "multilevel/cycle.hpp"
#include "search/core.hpp"
#include "search/dense/dense_search.hpp"
#include "search/operators.hpp"
#include "search/tempering/replicas.hpp"
#include "spinodal/errors.hpp"

namespace spinodal {
namespace {

struct LadderLength {
  std::uint64_t exchanges;
  unsigned sweeps;         ///< Between exchanges.
  unsigned quench_period;  ///< In exchanges.
};

/// A whole system is worth a long ladder, but a contracted one is soon exhausted. Lengths run 1, 2,
/// 1, 4, 1, 2, 1, 8..., so that every length gets the same share of a long search.
LadderLength length_for(const Core& core) {
  const int doublings = std::countr_zero(core.number + 1);
  if (core.whole()) {
    return {std::uint64_t{4} * std::clamp(core.system.size() / 8, 1U, 8U) << doublings, 2, 4};
  }
  return {std::uint64_t{8} << doublings / 2,
          static_cast<unsigned>(std::clamp(core.shrinkage() / 10, 1.0, 8.0)), 1};
}

/// As many as any start uses, and some to spare.
Label spin_count_for(const Core& core) {
  Label used = 0;
  for (const State& start : core.starts) used = std::max(used, label_bound(start.spins));
  return std::min(core.system.size(), used + used / 8 + 2);
}

LadderShape shape_of(const TemperingOptions& options, double glass, double span) {
  const double hottest =
      options.max_temperature.value_or(std::max(glass, span * options.min_temperature.value_or(0)));
  return {options.min_temperature.value_or(hottest / span), hottest, options.replicas};
}

std::vector<State> quench_copies(Core& core, const Replicas& replicas,
                                 std::span<const State> earlier) {
  return core.generation(Islands::pair, 1, [&](std::size_t place, Task& task) {
    Labels copy =
        cycle(core.system, replicas.on(task.random.below(replicas.ladder().size())), quench, task);
    if (earlier.empty()) return copy;
    return merge(core.system, earlier[place], core.system.evaluate(std::move(copy)), quench, task)
        .spins;
  });
}

std::vector<State> temper_core(Core& core, const TemperingOptions& options,
                               std::optional<LadderReport>& longest) {
  const SearchParameters& parameters = core.search.problem.parameters;
  const auto [exchanges, sweeps, quench_period] = length_for(core);
  const Label spins = spin_count_for(core);
  LadderShape shape =
      shape_of(options, glass_temperature(core.system, spins), parameters.ladder_span);
  shape.tuning_exchanges = exchanges / 2;
  Replicas replicas(core.system, spins, core.starts, shape);
  const Ladder& ladder = replicas.ladder();
  std::vector<State> best;
  while (ladder.exchanges() < exchanges) {
    std::vector<State> states = core.generation(
        ladder.size(), sweeps * parameters.chain_sweep_cost,
        [&](std::size_t rung, Task& task) { return replicas.advanced(rung, sweeps, task); });
    if (states.empty()) return {};
    replicas.exchange(states, core.search.run.random());
    if (ladder.exchanges() % quench_period == 0) best = quench_copies(core, replicas, best);
  }
  if (!core.loosened() && (!longest || longest->exchanges <= exchanges)) {
    longest = {ladder.statistics(), core.system.size(), spins, exchanges, ladder.round_trips()};
  }
  return best;
}

}  // namespace

Solution temper(Search& search, const TemperingOptions& options) {
  if (options.replicas > TemperingOptions::most_replicas) {
    throw UsageError("tempering takes at most " + std::to_string(TemperingOptions::most_replicas) +
                     " replicas");
  }
  // Refuses bad options even if the budget ends before the first ladder.
  static_cast<void>(
      Ladder(shape_of(options, search.problem.unit, search.problem.parameters.ladder_span)));
  search.run_first_pass();
  if (!search.run.open()) return search.solution();
  // Exact chains are quick enough on a small system, and a user's own ladder is for them.
  const bool exact =
      search.problem.system.size() <= search.problem.parameters.largest_whole_system ||
      options.min_temperature || options.max_temperature;
  if (!exact && is_dense(search.problem)) return temper_densely(search, options);
  std::optional<LadderReport> longest;
  Solution solution =
      search_cores(search, [&](Core& core) { return temper_core(core, options, longest); });
  solution.ladder = std::move(longest);
  return solution;
}

}  // namespace spinodal
