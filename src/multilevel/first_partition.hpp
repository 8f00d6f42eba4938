#pragma once

#include "multilevel/cycle.hpp"

namespace spinodal {

/// An agglomeration that must stand on its own, and so takes care where one tends to fail: on
/// lattices, and when more communities are asked for than the system would form.
[[nodiscard]] Labels first_partition(const SpinSystem& system, const Agglomeration& plan,
                                     Task& task);

}  // namespace spinodal
