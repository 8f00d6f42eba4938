#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "io/name_table.hpp"
#include "spinodal/input.hpp"

namespace spinodal::io {

/// What a reader makes of a file: edges between names, in the order listed.
struct Draft {
  NameTable names;
  /// Its ends are name codes. In a bipartite graph, `from` is on side 0 and `to` on side 1.
  EdgeList edges;
  /// By side, nodes that exist whether or not they have an edge.
  std::array<std::vector<NameCode>, 2> nodes;
  InputReport report;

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
/// Throws BadLine if `count` nodes are far more than the `listed` mentions of a node in the file.
void refuse_unlisted_nodes(std::uint64_t count, std::uint64_t listed, std::size_t line);

/// Numbers the nodes, applies the options and builds the graph. Throws BadLine.
Network finish(Draft draft, const InputOptions& options);

}  // namespace spinodal::io
