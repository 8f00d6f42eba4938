#pragma once

#include <span>

#include "graph/components.hpp"
#include "model/spin_system.hpp"
#include "tasks/drive.hpp"

namespace spinodal {

/// Heat-bath sweeps at geometrically falling temperatures, then a quench at zero.
struct Cooling {
  double start = 0;
  double stop = 0;
  unsigned sweeps = 0;
  unsigned quench_sweeps = 32;  ///< At most.
  double quench_until = 0;      ///< The quench ends when no more than this share of spins flips.
  double futile_share = 0;      ///< For the first sweep, as in SweepSettings.

  [[nodiscard]] double temperature(std::uint64_t sweep) const;
  [[nodiscard]] Cooling hotter(double factor) const {
    return {start * factor, stop * factor, sweeps, quench_sweeps, quench_until, futile_share};
  }
};

inline constexpr Cooling quench{};

/// Moves single spins, and returns whether any flipped.
bool relax(const SpinSystem& system, Labels& spins, const Cooling& cooling, Drive& drive);
/// The same from singletons.
Pieces relax_singletons(const SpinSystem& system, const Cooling& cooling, Drive& drive);

/// Splits each community into small, well-connected blocks, as Leiden's refinement does (Traag,
/// Waltman and van Eck 2019).
Pieces grow_blocks(const SpinSystem& system, std::span<const Label> communities, Drive& drive);

}  // namespace spinodal
