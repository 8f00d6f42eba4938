#pragma once

#include <span>

#include "graph/labels.hpp"
#include "spinodal/graph.hpp"

namespace spinodal {

/// Cuts a graph along a partition. Each part's subgraph then costs only its own rows.
class Subgraphs {
 public:
  /// The links and parts must outlive it. Parts are numbered below `part_count`.
  Subgraphs(const Adjacency& links, std::span<const Label> parts, Label part_count);

  /// Node i of a part's subgraph is nodes(part)[i].
  [[nodiscard]] std::span<const NodeId> nodes(Label part) const { return members_.of(part); }
  [[nodiscard]] Adjacency links(Label part) const;

 private:
  const Adjacency& links_;
  std::span<const Label> parts_;
  Members members_;
  Buffer<NodeId> places_;
};

}  // namespace spinodal
