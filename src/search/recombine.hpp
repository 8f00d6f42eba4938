// Nodes that several good partitions all keep together almost surely belong together. Contracting
// them leaves a system some thirty times smaller, which can be searched hard for little.
#pragma once

#include <span>

#include "search/problem.hpp"

namespace spinodal {

/// A good partition in a few sweeps: the whole of the fast effort, and every solver's first task.
/// It is never worse than the user's start.
State first_pass(const Problem& problem, Drive& drive);

/// A quick partition in a random style. Drafts differ from one another where the graph leaves
/// doubt.
Labels draft(const Problem& problem, const SpinSystem& system, Drive& drive);

/// Anneals the pieces on which two states agree, and returns nothing worse than the better state.
State merge(const SpinSystem& system, const State& first, const State& second,
            const Cooling& cooling, Drive& drive);

/// Overlays the parents, best first, and a fresh draft, searches the pieces by a tournament of
/// anneals, and polishes the winner. With no parents it starts afresh. The result is settled.
State recombine(const Problem& problem, std::span<const State> parents, Drive& drive);

}  // namespace spinodal
