#pragma once

#include <optional>
#include <span>
#include <vector>

#include "graph/labels.hpp"

namespace spinodal::sampling {

/// The graph that the chains run on, and how its nodes are numbered in the user's graph.
class SampledGraph {
 public:
  /// All of it as it is. The graph must outlive it.
  explicit SampledGraph(const Graph& graph);
  /// Leaves out loops, and each component that is one whole community of the partition, since
  /// nothing in it is in doubt. Each weight is divided by what is typical at its ends, so that one
  /// temperature suits light and heavy nodes alike. Labels must be below the node count.
  SampledGraph(const Graph& graph, std::span<const Label> partition);

  [[nodiscard]] const Graph& graph() const { return reduced_ ? *reduced_ : whole_; }
  /// Node i here is nodes()[i] there.
  [[nodiscard]] std::span<const NodeId> nodes() const { return nodes_; }
  /// The reverse; no_node for a node that is left out.
  [[nodiscard]] NodeId place(NodeId node) const { return places_[node]; }
  /// What a weight of 1 here stands for there, on average.
  [[nodiscard]] double weight_unit() const { return weight_unit_; }

  /// The communities of its nodes, renumbered. Labels must be below the user's node count.
  [[nodiscard]] Pieces restricted(std::span<const Label> partition) const;

 private:
  const Graph& whole_;
  std::optional<Graph> reduced_;
  Labels nodes_;
  Labels places_;
  double weight_unit_ = 1;
};

}  // namespace spinodal::sampling
