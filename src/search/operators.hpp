// The ways in which a task makes a state, from nothing or from parents. Nodes that several good
// partitions all keep together almost surely belong together. Contracting them leaves a system some
// thirty times smaller, which can be searched hard for little.
#pragma once

#include <span>

#include "search/problem.hpp"

namespace spinodal {

/// A good partition in a few sweeps. It is settled, and never worse than the user's start.
State first_pass(const Problem& problem, Task& task);

/// A partition from singletons, in a random style. The system is the problem's, or a variant of it.
Labels quick_partition(const Problem& problem, const SpinSystem& system, Task& task);

/// Anneals the pieces on which two states agree, and returns nothing worse than the better state.
State merge(const SpinSystem& system, const State& first, const State& second,
            const Cooling& cooling, Task& task);

/// A cool cycle on the whole system, which frees the nodes that blocks held. The result is settled.
State polish(const Problem& problem, Labels spins, Task& task);

/// Overlays the parents, best first, and a quick partition, searches the pieces by a tournament of
/// anneals, and polishes the winner. There must be a parent. The result is settled.
State recombine(const Problem& problem, std::span<const State> parents, Task& task);

/// The same with a second quick partition in place of parents, at a slightly different resolution.
State restart(const Problem& problem, Task& task);

}  // namespace spinodal
