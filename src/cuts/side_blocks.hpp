#pragma once

#include "spinodal/graph.hpp"

namespace spinodal {

/// Breaks the two sides of a cut into quickly found communities, numbered from the largest. However
/// small a side is, its largest block is among the first `shown`, which must be at least 2.
Partition blocks_of_cut(const Graph& graph, const Partition& sides, Label shown);

}  // namespace spinodal
