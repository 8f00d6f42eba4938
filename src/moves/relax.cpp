#include "moves/relax.hpp"

#include <cmath>

#include "moves/sweeper.hpp"

namespace spinodal {

double relax(const SpinSystem& system, Labels& spins, const Cooling& cooling, Drive& drive) {
  Sweeper sweeper(system, spins, {}, drive);
  double gain = 0;
  for (unsigned sweep = 0; sweep < cooling.sweeps; ++sweep) {
    const double along = cooling.sweeps > 1 ? sweep / (cooling.sweeps - 1.0) : 0;
    const double temperature = cooling.start * std::pow(cooling.stop / cooling.start, along);
    // Sleepers miss the drift of community masses, which adds up over a long anneal.
    if (sweep % 16 == 0 && sweep > 0) sweeper.wake_all();
    gain += sweeper.sweep({.temperature = temperature, .shuffles = sweep == 0}).gain;
  }
  for (unsigned sweep = 0; sweep < cooling.quench_sweeps; ++sweep) {
    const SweepTally tally = sweeper.sweep(
        {.wakes = sweep + 1 < cooling.quench_sweeps, .shuffles = sweep + cooling.sweeps == 0});
    gain += tally.gain;
    if (static_cast<double>(tally.flips) <= cooling.quench_until * system.size()) break;
  }
  spins = std::move(sweeper).take_spins();
  return gain;
}

Pieces grow_blocks(const SpinSystem& system, std::span<const Label> communities, Drive& drive) {
  Sweeper sweeper(system, singletons(system.size()), communities, drive);
  sweeper.sweep({.wakes = false, .shuffles = true});
  return pieces_of(std::move(sweeper).take_spins());
}

}  // namespace spinodal
