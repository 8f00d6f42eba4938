#include "search/recombine.hpp"

#include <algorithm>
#include <cmath>

#include "moves/blocks.hpp"
#include "moves/repair.hpp"
#include "search/multilevel.hpp"

namespace spinodal {
namespace {

double log_uniform(double low, double high, Random& random) {
  return low * std::pow(high / low, random.uniform());
}

/// The factor on the resolution at which a pair of average nodes is charged this much.
double sharpness_for(const SpinSystem& system, double charge) {
  double expected = 0;
  for (std::size_t row = 0; row < system.coupling().width; ++row) {
    expected += std::max(0.0, system.coupling().charge(system.total_mass(), row)) *
                system.total_mass()[row];
  }
  const double spins = system.size();
  return expected > 0 ? std::clamp(charge * spins * spins / expected, 1.0, 1e9) : 1;
}

State tournament(const SpinSystem& system, std::size_t entrants, const Cooling& cooling,
                 Drive& drive) {
  if (entrants == 1) {
    Labels spins = singletons(system.size());
    cycle(system, spins, cooling, drive);
    return evaluate(system, std::move(spins));
  }
  const State first = tournament(system, entrants / 2, cooling, drive);
  return merge(system, first, tournament(system, entrants - entrants / 2, cooling, drive), cooling,
               drive);
}

Labels search_overlay(const Problem& problem, const SpinSystem& system,
                      std::span<const State> parents, Drive& drive) {
  Labels shared = draft(problem, system, drive);
  if (parents.empty()) shared = overlay(shared, draft(problem, system, drive));
  for (const State& parent : parents) shared = overlay(shared, parent.spins);
  const Pieces pieces = connected_pieces(system.links(), shared);
  const SpinSystem coarse = system.contracted(pieces);
  const Cooling cooling = problem.cooling().hotter(1.15);
  const std::size_t entrants =
      std::clamp<std::size_t>(0.15 * system.cost() / (coarse.cost() + 1), 1, 8);
  State best = tournament(coarse, entrants, cooling, drive);
  if (!parents.empty()) {
    best = merge(coarse, evaluate(coarse, spins_of_blocks(pieces, parents[0].spins)), best, cooling,
                 drive);
  }
  return spins_of_nodes(pieces, best.spins);
}

}  // namespace

State first_pass(const Problem& problem, Drive& drive) {
  const SpinSystem& system = problem.system();
  Cooling down{.quench_sweeps = 3};
  if (problem.schedule_is_set()) down = problem.cooling();
  Labels spins = problem.initial().value_or(Labels());
  if (problem.initial()) {
    cycle(system, spins, down, drive);
  } else {
    spins = agglomerate(
        system, {down, {.quench_sweeps = 2}, sharpness_for(system, 0.01 * problem.unit())}, drive);
  }
  State result = problem.settle(std::move(spins), drive);
  if (!problem.initial()) return result;
  State start = problem.settle(*problem.initial(), drive);
  return result.energy < start.energy ? result : start;
}

Labels draft(const Problem& problem, const SpinSystem& system, Drive& drive) {
  Random& random = drive.random;
  Cooling cooling = problem.cooling();
  if (random.uniform() < 0.3) {
    Labels spins = singletons(system.size());
    cycle(system, spins, cooling, drive);
    return spins;
  }
  cooling = cooling.hotter(.8);
  cooling.quench_sweeps = 1;
  if (random.uniform() > 0.8) cooling = {.quench_sweeps = 3};
  const double charge = random.uniform() < 0.3 ? 0 : log_uniform(0.005, 0.3, random);
  return agglomerate(
      system, {cooling, {.quench_sweeps = 4}, sharpness_for(system, charge * problem.unit())},
      drive);
}

State merge(const SpinSystem& system, const State& first, const State& second,
            const Cooling& cooling, Drive& drive) {
  const State& better = second.energy < first.energy ? second : first;
  const Pieces pieces = connected_pieces(system.links(), overlay(first.spins, second.spins));
  const SpinSystem coarse = system.contracted(pieces);
  Labels coarse_spins = spins_of_blocks(pieces, better.spins);
  Cooling hot = cooling.hotter(1.2);
  hot.sweeps = hot.sweeps * 1.6;
  cycle(coarse, coarse_spins, hot, drive);
  Labels spins = spins_of_nodes(pieces, coarse_spins);
  relax(system, spins, quench, drive);
  State merged = evaluate(system, std::move(spins));
  return merged.energy <= better.energy ? merged : better;
}

State recombine(const Problem& problem, std::span<const State> parents, Drive& drive) {
  const SpinSystem& system = problem.system();
  const bool loosen = system.constrained() && drive.random.uniform() < 0.6;
  const SpinSystem explored =
      loosen ? system.with_limits(system.limits().loosened(drive.random)) : system;
  Labels spins = search_overlay(problem, explored, parents, drive);
  Cooling polish = problem.cooling();
  polish.start *= 0.33;
  polish.stop *= 0.5;
  polish.sweeps *= 0.8;
  cycle(system, spins, polish, drive);
  return problem.settle(std::move(spins), drive);
}

}  // namespace spinodal
