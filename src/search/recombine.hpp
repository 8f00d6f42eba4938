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
/// anneals, and polishes the winner. There must be a parent. The result is settled.
State recombine(const Problem& problem, std::span<const State> parents, Drive& drive);

/// The same with a second draft in place of parents. Until the polish, the resolution is near
/// `sharpness` times the model's.
State search_afresh(const Problem& problem, Drive& drive, double sharpness = 1);

}  // namespace spinodal
