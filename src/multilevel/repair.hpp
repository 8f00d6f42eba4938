#pragma once

#include "model/spin_system.hpp"
#include "tasks/task.hpp"

namespace spinodal {

/// Moves spins towards the system's limits, where that costs least: first it merges communities,
/// then it moves single spins. On blocks it leaves what only smaller blocks could mend well; on
/// nodes it always reaches limits made by limits_for. Returns whether it changed anything.
bool repair(const SpinSystem& system, Labels& spins, Task& task);

}  // namespace spinodal
