// Partitions that say nothing about a graph.
#pragma once

#include <span>

#include "spinodal/graph.hpp"

namespace spinodal {

/// Only nodes with a positive link count, since the others are alone whatever the graph's
/// structure.
struct Triviality {
  enum class Kind {
    none,
    no_links,      ///< No two nodes are joined by a positive weight.
    single_nodes,  ///< All or nearly all nodes are alone.
    one_community  ///< No link is cut, and all or nearly all nodes are in one community.
  };
  Kind kind = Kind::none;
  NodeId linked = 0;  ///< The nodes that count.
  NodeId nodes = 0;   ///< Those of them that are alone, or in the one community.
};

/// Labels must be below the node count.
Triviality triviality(const Graph& graph, std::span<const Label> labels);

}  // namespace spinodal
