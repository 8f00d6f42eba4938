#pragma once

#include <cstddef>
#include <span>
#include <utility>

#include "spinodal/graph.hpp"

namespace spinodal {

using Labels = Buffer<Label>;

/// Labels that run from 0 without a gap.
struct Pieces {
  Labels labels;
  Label count = 0;
};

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

/// The communities in order of first node. Labels must be below their number.
inline Pieces pieces_of(Labels communities) {
  const Label count = compact_labels(communities);
  return {std::move(communities), count};
}

/// The communities in order of label, which threads can share. Labels must be below `bound`.
Pieces close_gaps(Labels communities, Label bound);

/// The nodes that each task takes when every task needs a table of its own over the labels. The
/// tables stay much smaller than the nodes, and the cut never depends on the thread count.
std::size_t grain_for_tables(std::size_t node_count, std::size_t label_count);

/// Renumbers any labels from 0, largest community first, ties by first node.
Partition number_by_size(std::span<const Label> labels);

/// The nodes of each label, in rising order.
class Members {
 public:
  Members(std::span<const Label> labels, Label label_count);

  [[nodiscard]] Label label_count() const { return static_cast<Label>(starts_.size() - 1); }
  [[nodiscard]] std::span<const NodeId> of(Label label) const { return of(label, label + 1); }
  /// Those of the labels from `first` to `last` - 1.
  [[nodiscard]] std::span<const NodeId> of(Label first, Label last) const {
    return {nodes_.data() + starts_[first], nodes_.data() + starts_[last]};
  }
  /// All nodes, label after label.
  [[nodiscard]] std::span<const NodeId> all() const { return nodes_; }

 private:
  Buffer<NodeId> starts_;
  Buffer<NodeId> nodes_;
};

}  // namespace spinodal
