#pragma once

#include "model/spin_system.hpp"
#include "tasks/random.hpp"

namespace spinodal {

/// Upsets one community, for a quench to settle in another basin: it founds one around a node,
/// scatters one among the others, or breaks one or two up. Heat cannot do these where communities
/// are few and large. Spins stay below their number.
void shake(const SpinSystem& system, Labels& spins, Random& random);

/// Founds a random community of another partition, and takes its nodes from wherever they are.
void transplant(std::span<const Label> donor, Labels& spins, Random& random);

}  // namespace spinodal
