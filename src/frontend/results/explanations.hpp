// The tables that explain a partition: its nodes' roles, and its communities' members and links.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "spinodal/input.hpp"
#include "spinodal/table.hpp"

namespace spinodal {

/// A truth or a node attribute that sorts nodes into groups.
struct NodeCategory {
  std::string name;
  NodeLabels values;
};

/// Those of the network's node attributes, which leaves out ids, measurements and constants.
std::vector<NodeCategory> node_categories(const Network& network);

/// A row a node.
Table role_table(const Network& network, const Partition& partition,
                 std::span<const std::string> label_texts);

/// Adds `best_linked`, and the columns of each category, for the communities with those labels.
void add_member_columns(Table& table, const Network& network, const Partition& partition,
                        std::span<const Label> rows, std::span<const NodeCategory> categories);

/// The graph of communities, whose nodes are named by their labels.
Network community_network(const Graph& graph, const Partition& partition,
                          std::span<const std::string> label_texts);

/// `source`, `target` and `weight`, with a row an edge.
Table named_edge_table(const Network& network);

/// The rows of one table after another. They have the same columns, none of them node names.
Table stacked(std::span<const Table> tables);

}  // namespace spinodal
