// Nodes that several good partitions all keep together almost surely belong together. Contracting
// them leaves a system some thirty times smaller, which can be searched hard for little.
#pragma once

#include <span>

#include "search/draft.hpp"
#include "search/problem.hpp"

namespace spinodal {

/// Anneals the pieces on which two states agree, and returns nothing worse than the better state.
State merge(const SpinSystem& system, const State& first, const State& second,
            const Cooling& cooling, Drive& drive);

/// A cool cycle on the whole system, which frees the nodes that blocks held. The result is settled.
State polish(const Problem& problem, Labels spins, Drive& drive);

/// Overlays the parents, best first, and a fresh draft, searches the pieces by a tournament of
/// anneals, and polishes the winner. With no parents it starts afresh. The result is settled.
State recombine(const Problem& problem, std::span<const State> parents, Drive& drive);

}  // namespace spinodal
