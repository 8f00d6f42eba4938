#include "analysis/hierarchy/tree.hpp"

#include <algorithm>
#include <ranges>

#include "graph/labels.hpp"

namespace spinodal {

CommunityTree::Item CommunityTree::group(std::span<const Item> siblings) {
  const Item community = parents_.size();
  parents_.push_back(parent(siblings.front()));
  sizes_.push_back(0);
  for (const Item sibling : siblings) {
    parents_[sibling] = community;
    sizes_[community] += sizes_[sibling];
  }
  return community;
}

std::vector<Partition> CommunityTree::levels(std::size_t whole_size) const {
  // For each community, those that hold it from the top down, as far as the first that stays whole.
  std::vector<std::vector<Label>> paths(parents_.size() - root_);
  std::size_t depth = 1;
  for (Item community = root_ + 1; community < parents_.size(); ++community) {
    std::vector<Label>& path = paths[community - root_];
    for (Item item = community; item != root_; item = parent(item)) {
      if (size(item) <= whole_size) path.clear();
      path.push_back(static_cast<Label>(item - root_));
    }
    std::ranges::reverse(path);
    depth = std::max(depth, path.size());
  }
  std::vector<Partition> levels;
  Labels labels(root_);
  for (std::size_t level = 0; level < depth; ++level) {
    for (NodeId node = 0; node < root_; ++node) {
      const std::vector<Label>& path = paths[parent(node) - root_];
      labels[node] = path[std::min(level, path.size() - 1)];
    }
    levels.push_back(number_by_size(labels));
  }
  return levels;
}

}  // namespace spinodal
