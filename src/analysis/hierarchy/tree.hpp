#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "spinodal/graph.hpp"

namespace spinodal {

/// Communities within communities. Its items are the graph's nodes, then the root, then the others.
class CommunityTree {
 public:
  using Item = std::size_t;

  /// With every node directly under the root.
  explicit CommunityTree(NodeId node_count)
      : root_(node_count), parents_(root_ + 1, root_), sizes_(root_ + 1, 1) {
    sizes_[root_] = node_count;
  }

  [[nodiscard]] Item root() const { return root_; }
  [[nodiscard]] Item parent(Item item) const { return parents_[item]; }
  /// In nodes.
  [[nodiscard]] NodeId size(Item item) const { return sizes_[item]; }

  /// Puts a new community between some siblings and their parent, and returns it.
  Item group(std::span<const Item> siblings);

  /// A partition for each depth. Communities of up to `whole_size` nodes are not opened.
  [[nodiscard]] std::vector<Partition> levels(std::size_t whole_size) const;

 private:
  Item root_;
  std::vector<Item> parents_;
  std::vector<NodeId> sizes_;
};

}  // namespace spinodal
