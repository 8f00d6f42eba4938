#include "search/draft.hpp"

#include <algorithm>

#include "search/multilevel.hpp"

namespace spinodal {
namespace {

/// The factor on the resolution at which a pair of average nodes is charged this much.
double sharpness_for(const SpinSystem& system, double charge) {
  const double* total = system.total_mass();
  double expected = 0;
  for (std::size_t row = 0; row < system.coupling().width; ++row) {
    expected += std::max(0.0, system.coupling().charge(total, row)) * total[row];
  }
  const double spins = system.size();
  return expected > 0 ? std::clamp(charge / expected * spins * spins, 1.0, 1e9) : 1;
}

}  // namespace

State first_pass(const Problem& problem, Drive& drive) {
  const SpinSystem& system = problem.system();
  // Once most spins stand still, contracting gains more than another sweep.
  const Cooling brief{.quench_sweeps = 4, .quench_until = 0.25};
  const Cooling& down = problem.schedule_is_set() ? problem.cooling() : brief;
  if (!problem.initial()) {
    const Cooling up{.quench_sweeps = 3, .quench_until = 0.03, .futile_share = 0.002};
    return problem.settle(agglomerate(system, {down, up}, drive), drive);
  }
  State start = problem.settle(*problem.initial(), drive);
  Labels spins = start.spins;
  cycle(system, spins, down, drive);
  State result = problem.settle(std::move(spins), drive);
  return result.energy < start.energy ? result : start;
}

Labels draft(const Problem& problem, const SpinSystem& system, Drive& drive) {
  Random& random = drive.random;
  if (random.uniform() < 0.3) return anneal_singletons(system, problem.cooling(), drive);
  Agglomeration plan{.down = {.quench_sweeps = 3}, .up = {.quench_sweeps = 2}};
  if (random.uniform() < 0.8) {
    plan.down = problem.cooling().hotter(0.8);
    plan.down.quench_sweeps = 1;
  }
  if (random.uniform() < 0.7) {
    plan.sharpness = sharpness_for(system, random.log_uniform(0.005, 0.3) * problem.unit());
  }
  return agglomerate(system, plan, drive);
}

}  // namespace spinodal
