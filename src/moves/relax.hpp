#pragma once

#include <span>

#include "graph/components.hpp"
#include "model/spin_system.hpp"
#include "tasks/deadline.hpp"
#include "tasks/random.hpp"

namespace spinodal {

/// Heat-bath sweeps at geometrically falling temperatures, then a quench at zero.
struct Cooling {
  double start = 0;
  double stop = 0;
  unsigned sweeps = 0;
  unsigned quench_sweeps = 32;  ///< At most; the quench ends when nothing flips.
  double quench_until = 0;      ///< Or when no more than this share of the spins flips.

  [[nodiscard]] Cooling scaled(double factor) const {
    return {start * factor, stop * factor, sweeps, quench_sweeps, quench_until};
  }
};

/// What every move needs: its random stream, and when to give up.
struct Drive {
  Random random;
  const Deadline& deadline;
};

/// Moves single spins. Returns the fall in energy, which is exact unless the system is large enough
/// to be swept by several threads.
double relax(const SpinSystem& system, Labels& spins, const Cooling& cooling, Drive& drive);

/// Splits each community into small, well-connected blocks, as Leiden's refinement does (Traag,
/// Waltman and van Eck 2019).
Pieces grow_blocks(const SpinSystem& system, std::span<const Label> communities, double temperature,
                   Drive& drive);

}  // namespace spinodal
