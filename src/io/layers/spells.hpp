#pragma once

#include "io/layers/slicing.hpp"

namespace spinodal::io {

/// Gives each edge once in each slice that it exists in. It exists in its own spells, or else in
/// those of its weights, or else always; but only while both its nodes do. A node with spells has a
/// copy throughout them. The items of the nodes' spells must be the numbers of the nodes.
LayeredEdges edges_in_slices(const EdgeList& edges, const ListedLayers& listed,
                             const Slicing& slicing);

}  // namespace spinodal::io
