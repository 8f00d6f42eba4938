// What the communities of a partition are like: the roles of their nodes, what their members have
// in common, and how they are linked. Each function takes time linear in the edges, and needs a
// label below the number of nodes for each node, as solve() gives; it throws UsageError otherwise.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "spinodal/graph.hpp"

namespace spinodal {

/// R1 to R7 of Guimerà and Amaral, "Functional cartography of complex metabolic networks" (2005).
enum class Role {
  ultra_peripheral,
  peripheral,
  connector,
  kinless,
  provincial_hub,
  connector_hub,
  kinless_hub,
};

/// "ultra-peripheral", "connector hub".
std::string_view role_name(Role role);

/// Loops and direction are ignored, and so are negative links, except by negative_participation.
struct NodeRole {
  double strength = 0;  ///< The weight of the node's links.
  /// The share of that which stays in its community. Empty for a node without links.
  std::optional<double> inside_share{};
  /// 1 less the sum, over communities, of the squared shares that go to each. 0 without links.
  double participation = 0;
  /// The standard score of its inside weight among its community's members; 0 if all are equal.
  double within_z = 0;
  double negative_participation = 0;
  Role role = Role::ultra_peripheral;
};

/// One for each node.
std::vector<NodeRole> node_roles(const Graph& graph, const Partition& partition);

/// For each label, up to `count` members: those with the most positive weight inside the community
/// first, and of equals the lowest node.
std::vector<std::vector<NodeId>> best_linked(const Graph& graph, const Partition& partition,
                                             std::size_t count = 3);

/// The commonest value in a community. Nodes without a value are left out of every figure.
struct DominantValue {
  Label value = 0;        ///< Of equally common ones, that which is rarest in the whole graph.
  NodeId count = 0;       ///< The members that have it.
  double share = 0;       ///< Of the members.
  double enrichment = 0;  ///< That share, over the value's share of all nodes.
  double p = 1;           ///< The chance of as many or more among as many nodes drawn at random.
  /// By Bonferroni's rule over every pair of a community and a value, since any of the values could
  /// have come out commonest.
  double p_adjusted = 1;
};

/// For each label; empty where no member has a value. `values` has a number below the number of
/// nodes, or no_label, for each node.
std::vector<std::optional<DominantValue>> dominant_values(const Partition& partition,
                                                          const Partition& values);

/// Node i is the community with label i. Weights between communities add, and each community's
/// inner weight is its loop. It is directed if the graph is, and otherwise undirected.
Graph community_graph(const Graph& graph, const Partition& partition);

}  // namespace spinodal
