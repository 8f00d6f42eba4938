#pragma once

#include "bounds/part.hpp"

namespace spinodal::bounds {

/// Blocks of nodes that are together in every optimal partition whose communities lie within the
/// components: a node with the neighbour that dominates it, and twins.
Pieces safe_merges(const Part& part, const Pieces& components);

}  // namespace spinodal::bounds
