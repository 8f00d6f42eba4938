// Whether a list of edges holds the mirror image of each, with the same weight.
#pragma once

#include <tuple>

#include "spinodal/graph.hpp"

namespace spinodal::io {

/// Compares 64-bit fingerprints of the entries and of their mirror images, which needs no sorting.
bool equals_its_transpose(const EdgeList& edges);

/// The ends and weight of the lowest entry without a mirror image. There must be one.
std::tuple<NodeId, NodeId, double> first_unmirrored(const EdgeList& edges);

}  // namespace spinodal::io
