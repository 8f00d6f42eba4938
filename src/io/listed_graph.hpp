#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "io/attribute_log.hpp"
#include "io/layers/listed_layers.hpp"
#include "io/name_table.hpp"
#include "spinodal/input.hpp"

namespace spinodal::io {

/// What a reader makes of a file: edges between names, in the order listed.
struct ListedGraph {
  NameTable names;
  /// Its ends are name codes. In a bipartite graph, `from` is on side 0 and `to` on side 1.
  EdgeList edges;
  /// By side, nodes that exist whether or not they have an edge.
  std::array<std::vector<NameCode>, 2> nodes;
  std::vector<bool> is_arc;  ///< For each listed edge, where the file says so edge by edge.
  InputReport report;
  AttributeLog node_attributes;  ///< Its items come from add_node().
  AttributeLog edge_attributes;  ///< Its items are places in `edges`.
  std::optional<ListedLayers> layers;

  /// Returns the item for the node's attributes.
  std::uint64_t add_node(NameCode name, std::size_t side = 0) {
    nodes[side].push_back(name);
    return 2 * (nodes[side].size() - 1) + side;
  }
  /// Among arcs, an edge runs both ways. Does nothing unless the graph is directed.
  void add_opposite_arcs();

  /// Settles the kind of graph from the options and what the file declares, if anything. Throws
  /// UsageError where they clash.
  void settle_kind(std::optional<GraphKind> declared, const InputOptions& options);
  [[nodiscard]] bool bipartite() const { return edges.kind == GraphKind::bipartite; }

  /// Declares the nodes 1 to count, which the header on that line promised. Call it after the edges
  /// are in: it refuses a count far beyond what the file's content can account for.
  void add_numbered_nodes(std::uint64_t count, int side, std::size_t line);

  /// Marks the names that some edge or declaration uses. Costs a pass over the edges.
  [[nodiscard]] std::vector<bool> in_use(std::span<const std::string_view> candidates) const;
};

/// A header's count of nodes. Throws BadLine if it is no count, or over the limit.
std::uint32_t node_count_on_line(std::string_view text, std::size_t line);
/// A node's number from 1 to count. Throws BadLine.
NameCode node_number_on_line(std::string_view text, std::uint32_t count, std::size_t line);
/// Throws BadLine if `count` nodes are far more than the `mentions` of a node in the file.
void refuse_unlisted_nodes(std::uint64_t count, std::uint64_t mentions, std::size_t line);

/// Whether the column or attribute of the weights needs no carrying, as outputs have their own.
bool is_repeated_by_output(std::string_view weight_name, const InputOptions& options);

/// Numbers the nodes, applies the options and builds the graph. Throws BadLine.
Network finish(ListedGraph listed, const InputOptions& options);

}  // namespace spinodal::io
