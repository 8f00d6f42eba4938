// No one resolution suits a group of twenty beside groups of thousands: where the small one stands
// alone, the large ones have already broken up (Lancichinetti and Fortunato, "Limits of modularity
// maximization in community detection", 2011). So it is taken from a finer partition.
#pragma once

#include <optional>
#include <span>

#include "scores/description.hpp"
#include "search/problem.hpp"

namespace spinodal {

struct PartedState {
  State state;
  Label groups = 0;  ///< The communities that it has gained.
};

/// Parts the pieces of the finer partition that shorten the description by standing alone, but for
/// those that make up a finer level. Returns nothing unless the whole becomes shorter. The problem
/// must have no constraints. `sharpness` is the finer one's resolution over the problem's.
std::optional<PartedState> part_rare_groups(const Problem& problem, const Describer& describer,
                                            std::span<const Label> partition,
                                            std::span<const Label> finer, double sharpness);

}  // namespace spinodal
