// Each bout tempers its arena on a new ladder. Every few exchanges, copies of two replicas are
// quenched and overlaid on what earlier copies found. All heat comes from the chains, which the
// copies never touch.
#include "search/temper.hpp"

#include <algorithm>
#include <bit>
#include <string>

#include "model/transition.hpp"
#include "search/arena.hpp"
#include "search/multilevel.hpp"
#include "search/recombine.hpp"
#include "search/replicas.hpp"
#include "spinodal/errors.hpp"

namespace spinodal {
namespace {

/// The hottest rung over the coldest. Colder chains than that hardly move.
constexpr double ladder_span = 2.5;
constexpr std::size_t harvesters = 2;
constexpr double cycles_per_sweep = 0.1;

struct Pace {
  std::uint64_t exchanges;
  unsigned sweeps;          ///< Between exchanges.
  unsigned harvest_period;  ///< In exchanges.
};

/// A whole system is worth a long ladder, but a contracted one is soon exhausted. Lengths run 1, 2,
/// 1, 4, 1, 2, 1, 8..., so that every length gets the same share of a long search.
Pace pace_of(const Arena& arena) {
  const int doublings = std::countr_zero(arena.bout + 1);
  if (arena.whole()) {
    return {std::uint64_t{4} * std::clamp(arena.system.size() / 8, 1U, 8U) << doublings, 2, 4};
  }
  return {std::uint64_t{8} << doublings / 2,
          static_cast<unsigned>(std::clamp(arena.shrinkage() / 10, 1.0, 8.0)), 1};
}

/// As many as any start uses, and some to spare.
Label spins_of(const Arena& arena) {
  Label used = 0;
  for (const State& start : arena.starts) used = std::max(used, label_bound(start.spins));
  return std::min(arena.system.size(), used + used / 8 + 2);
}

LadderShape shape_of(const TemperingOptions& options, double glass) {
  const double hottest = options.max_temperature.value_or(
      std::max(glass, ladder_span * options.min_temperature.value_or(0)));
  return {options.min_temperature.value_or(hottest / ladder_span), hottest, options.replicas};
}

std::vector<State> harvest(Arena& arena, const Replicas& replicas, std::span<const State> earlier) {
  std::vector<State> winners = arena.run(harvesters, 1, [&](std::size_t place, Drive& drive) {
    Labels copy = replicas.on(drive.random.below(replicas.ladder().size()));
    cycle(arena.system, copy, quench, drive);
    if (earlier.empty()) return copy;
    const State quenched = evaluate(arena.system, std::move(copy));
    return merge(arena.system, earlier[place], quenched, quench, drive).spins;
  });
  if (!winners.empty()) arena.submit(std::ranges::min(winners, {}, &State::energy));
  return winners;
}

std::vector<State> temper_arena(Arena& arena, const TemperingOptions& options,
                                std::optional<LadderReport>& longest) {
  const Pace pace = pace_of(arena);
  const Label spins = spins_of(arena);
  LadderShape shape = shape_of(options, glass_temperature(arena.system.links(), spins));
  shape.tuning_exchanges = pace.exchanges / 2;
  Replicas replicas(arena.system, spins, arena.starts, shape);
  const Ladder& ladder = replicas.ladder();
  std::vector<State> winners;
  while (ladder.exchanges() < pace.exchanges) {
    std::vector<State> states = arena.run(ladder.size(), pace.sweeps * cycles_per_sweep,
                                          [&](std::size_t rung, Drive& drive) {
                                            return replicas.advanced(rung, pace.sweeps, drive);
                                          });
    if (states.empty()) return {};
    replicas.exchange(states, arena.random);
    if (ladder.exchanges() % pace.harvest_period == 0) winners = harvest(arena, replicas, winners);
  }
  if (!arena.loosened && (!longest || longest->exchanges <= pace.exchanges)) {
    longest = {ladder.statistics(), arena.system.size(), spins, pace.exchanges,
               ladder.round_trips()};
    for (RungStatistics& rung : longest->rungs) rung.mean_energy += arena.offset;
  }
  return winners;
}

}  // namespace

Solution temper(const Problem& problem, const SolveOptions& options, const Deadline& deadline) {
  if (options.tempering.replicas > TemperingOptions::most_replicas) {
    throw UsageError("tempering takes at most " + std::to_string(TemperingOptions::most_replicas) +
                     " replicas");
  }
  // Refuses bad options even if the budget ends before the first bout.
  static_cast<void>(Ladder(shape_of(options.tempering, problem.unit())));
  std::optional<LadderReport> longest;
  Solution solution = search_in_bouts(problem, options, deadline, [&](Arena& arena) {
    return temper_arena(arena, options.tempering, longest);
  });
  solution.ladder = std::move(longest);
  return solution;
}

}  // namespace spinodal
