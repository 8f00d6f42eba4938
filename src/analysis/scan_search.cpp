#include "analysis/scan_search.hpp"

#include <algorithm>
#include <cmath>

#include "search/multilevel.hpp"
#include "search/recombine.hpp"

namespace spinodal {
namespace {

/// A partition is borrowed from a resolution up to this factor away.
constexpr double borrowing_reach = 2.5;

std::vector<State> states_of(const SpinSystem& system, std::span<const ScanRange> ranges) {
  std::vector<State> states;
  for (const ScanRange& range : ranges) {
    states.push_back(evaluate(system, Labels(range.partition.begin(), range.partition.end())));
  }
  return states;
}

State anneal_from_singletons(const Problem& problem, Drive& drive) {
  Labels spins = singletons(problem.system().size());
  Cooling cooling = problem.cooling();
  cooling.sweeps *= 2;
  cycle(problem.system(), spins, cooling, drive);
  cycle(problem.system(), spins, quench, drive);
  return problem.settle(std::move(spins), drive);
}

}  // namespace

std::optional<State> adapt_to_corner(const Problem& problem, std::span<const ScanRange> tied,
                                     Drive& drive) {
  std::vector<State> states = states_of(problem.system(), tied);
  const double to_beat = states[0].energy - 1e-9 * problem.unit();
  for (State& state : states) {
    cycle(problem.system(), state.spins, quench, drive);
    state = problem.settle(std::move(state.spins), drive);
  }
  State& best = *std::ranges::min_element(states, {}, &State::energy);
  if (best.energy >= to_beat) return std::nullopt;
  return std::move(best);
}

State explore_corner(const Problem& problem, double resolution, std::span<const ScanRange> tied,
                     std::span<const ScanRange> envelope, Drive& drive) {
  const double style = drive.random.uniform();
  if (style < 0.3) return anneal_from_singletons(problem, drive);
  if (style < 0.6) return search_afresh(problem, drive);
  std::span<const ScanRange> parents = tied;
  if (style < 0.9) {
    const double source = resolution * std::pow(borrowing_reach, 2 * drive.random.uniform() - 1);
    parents = {std::ranges::lower_bound(envelope, std::min(source, envelope.back().to), {},
                                        &ScanRange::to),
               1};
  }
  return recombine(problem, states_of(problem.system(), parents), drive);
}

}  // namespace spinodal
