#include "moves/relax.hpp"

#include <algorithm>
#include <cmath>

#include "moves/sweeper.hpp"

namespace spinodal {

double Cooling::temperature(std::uint64_t sweep) const {
  if (sweep >= sweeps) return 0;
  return start * std::pow(stop / start, static_cast<double>(sweep) / std::max(1.0, sweeps - 1.0));
}

namespace {

/// Sleepers miss the drift of community masses, so a long anneal wakes all every so many sweeps.
constexpr std::uint64_t wake_period = 16;
/// Beyond its passes, a quench may read enough links to finish on a small system.
constexpr double free_links = 20'000;

/// From singletons nearly every spin flips, so waking all is cheaper than each waking its
/// neighbours, and a quench needs one pass more. Returns whether any spin flipped.
bool cool(const SpinSystem& system, Sweeper& sweeper, const Cooling& cooling,
          bool from_singletons) {
  const double passes = cooling.quench_passes + (from_singletons && cooling.sweeps == 0 ? 1 : 0);
  double links_left = passes * static_cast<double>(system.link_ends()) + free_links;
  bool flipped = false;
  const std::uint64_t sweeps = std::uint64_t{cooling.sweeps} + cooling.quench_sweeps;
  for (std::uint64_t sweep = 0; sweep < sweeps; ++sweep) {
    const bool wake_all = (from_singletons && (sweep == 0 || cooling.restless)) ||
                          (sweep < cooling.sweeps && (sweep + 1) % wake_period == 0);
    const SweepTally tally = sweeper.sweep({.temperature = cooling.temperature(sweep),
                                            .wakes = !wake_all && sweep + 1 < sweeps,
                                            .shuffles = sweep == 0 && cooling.shuffles},
                                           sweep == 0 ? cooling.futile_share : 0);
    flipped = flipped || tally.flips > 0;
    if (sweep >= cooling.sweeps) {
      links_left -= static_cast<double>(tally.links_read);
      const bool calm = static_cast<double>(tally.flips) <= cooling.quench_until * system.size();
      if (calm || links_left < 0) break;
    }
    if (wake_all) sweeper.wake_all();
  }
  return flipped;
}

}  // namespace

bool relax(const SpinSystem& system, Labels& spins, const Cooling& cooling, Task& task) {
  Sweeper sweeper(system, spins, {}, task);
  const bool flipped = cool(system, sweeper, cooling,
                            std::ranges::adjacent_find(spins, std::greater_equal()) == spins.end());
  spins = std::move(sweeper).take_spins();
  return flipped;
}

Pieces relax_singletons(const SpinSystem& system, const Cooling& cooling, Task& task) {
  Sweeper sweeper(system, {}, {}, task);
  cool(system, sweeper, cooling, true);
  return std::move(sweeper).take_pieces();
}

Pieces grow_blocks(const SpinSystem& system, std::span<const Label> communities, double temperature,
                   Task& task) {
  Sweeper sweeper(system, {}, communities, task);
  sweeper.sweep({.temperature = temperature, .wakes = false, .shuffles = true});
  return std::move(sweeper).take_pieces();
}

}  // namespace spinodal
