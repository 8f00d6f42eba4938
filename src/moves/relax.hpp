#pragma once

#include <span>

#include "model/spin_system.hpp"
#include "tasks/task.hpp"

namespace spinodal {

/// Heat-bath sweeps at geometrically falling temperatures, then a quench at zero.
struct Cooling {
  double start = 0;
  double stop = 0;
  unsigned sweeps = 0;
  unsigned quench_sweeps = 32;   ///< At most.
  double quench_until = 0;       ///< The quench ends when no more than this share of spins flips.
  double quench_passes = 1.5;    ///< Or when it has read each link this often: few then gain.
  bool restless = false;         ///< From singletons it ends so soon that no spin is put to sleep.
  bool shuffles = true;          ///< Whether the first sweep is in random order.
  double futile_share = 0;       ///< For the first sweep; see Sweeper::sweep.
  double heating_per_level = 1;  ///< In a multilevel cycle.

  [[nodiscard]] double temperature(std::uint64_t sweep) const;
  [[nodiscard]] Cooling hotter(this Cooling copy, double factor) {
    copy.start *= factor;
    copy.stop *= factor;
    return copy;
  }
};

inline constexpr Cooling quench{};

/// Moves single spins, and returns whether any flipped.
bool relax(const SpinSystem& system, Labels& spins, const Cooling& cooling, Task& task);
/// The same from singletons.
Pieces relax_singletons(const SpinSystem& system, const Cooling& cooling, Task& task);

/// Splits each community into small, well-connected blocks, as Leiden's refinement does (Traag,
/// Waltman and van Eck 2019). In the cold, much the same blocks come out each time.
Pieces grow_blocks(const SpinSystem& system, std::span<const Label> communities, double temperature,
                   Task& task);

}  // namespace spinodal
