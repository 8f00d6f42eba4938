#pragma once

#include <span>
#include <utility>
#include <vector>

#include "spinodal/graph.hpp"
#include "tasks/random.hpp"

namespace spinodal::generators {

using Pairs = std::vector<std::pair<NodeId, NodeId>>;

/// The configuration model: pairs the stubs (a node, once for each edge it wants) at random,
/// without loops or repeats, and without edges inside a group of `apart` unless that is empty.
/// Stubs that find no place are dropped.
Pairs wire_stubs(std::vector<NodeId> stubs, std::span<const Label> apart, Random random);

}  // namespace spinodal::generators
