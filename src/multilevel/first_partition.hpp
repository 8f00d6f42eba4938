#pragma once

#include "multilevel/cycle.hpp"

namespace spinodal {

/// An agglomeration that must stand on its own, and so takes care where one tends to fail: on
/// lattices and neighbour graphs, and when more communities are asked for than the system would
/// form.
[[nodiscard]] Labels first_partition(const SpinSystem& system, const Agglomeration& plan,
                                     Task& task);

/// A short quench can end just after a spin's neighbours have left it. This lets each spin that is
/// alone join a neighbour, where that gains. Signs and limits are left to the search.
void join_lone_spins(const SpinSystem& system, State& state);

}  // namespace spinodal
