#pragma once

#include <limits>

#include "model/spin_system.hpp"

namespace spinodal {

struct State {
  Labels spins{};
  /// In its system, and infinite if the spins break that system's limits.
  double energy = std::numeric_limits<double>::infinity();
};

inline State evaluate(const SpinSystem& system, Labels spins) {
  State state{std::move(spins)};
  if (system.allows(state.spins)) state.energy = system.energy(state.spins);
  return state;
}

}  // namespace spinodal
