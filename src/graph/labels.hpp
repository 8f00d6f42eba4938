#pragma once

#include <cstddef>
#include <span>

#include "spinodal/graph.hpp"

namespace spinodal {

using Labels = Buffer<Label>;

/// Every node alone.
Labels singletons(NodeId node_count);

/// One more than the highest label.
Label label_bound(std::span<const Label> labels);

/// Renumbers from 0 in order of first appearance, and returns the count. Labels must be below
/// `bound`.
Label compact_labels(std::span<Label> labels, std::size_t bound);
inline Label compact_labels(std::span<Label> labels) {
  return compact_labels(labels, labels.size());
}

/// Renumbers any labels from 0, largest community first, ties by first node.
Partition number_by_size(std::span<const Label> labels);

/// The nodes of each label, in rising order.
class Members {
 public:
  Members(std::span<const Label> labels, Label label_count);

  [[nodiscard]] Label label_count() const { return static_cast<Label>(starts_.size() - 1); }
  [[nodiscard]] std::span<const NodeId> of(Label label) const {
    return {nodes_.data() + starts_[label], nodes_.data() + starts_[label + 1]};
  }
  /// All nodes, label after label.
  [[nodiscard]] std::span<const NodeId> all() const { return nodes_; }

 private:
  Buffer<NodeId> starts_;
  Buffer<NodeId> nodes_;
};

}  // namespace spinodal
