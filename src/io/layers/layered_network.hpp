// The steps of io::finish for a graph with layers.
#pragma once

#include "io/listed_graph.hpp"
#include "spinodal/layers.hpp"

namespace spinodal::io {

/// Takes the edges out of a listed graph whose nodes are numbered, and names the network's layers.
LayeredEdges take_layered_edges(ListedGraph& listed, const InputOptions& options, Network& network);

/// Keeps the nodes of the largest component that all layers make together.
void keep_largest_joint_component(LayeredEdges& listed, InputReport& report);

/// Call it once the network has its graph, and `names` those of the nodes. Returns the first copy
/// of each node, or no_node for one that has none.
Buffer<NodeId> name_copies(Network& network);

}  // namespace spinodal::io
