#include "graph/labels.hpp"

#include <algorithm>
#include <numeric>

namespace spinodal {

Labels singletons(NodeId node_count) {
  Labels labels(node_count);
  std::iota(labels.begin(), labels.end(), 0);
  return labels;
}

Label label_bound(std::span<const Label> labels) {
  Label highest = 0;
  for (const Label label : labels) highest = std::max(highest, label);
  return labels.empty() ? 0 : highest + 1;
}

Label compact_labels(std::span<Label> labels, std::size_t bound) {
  Labels renamed(bound, no_label);
  Label count = 0;
  for (Label& label : labels) {
    // Without a branch, which would be mispredicted for every small block.
    const Label name = std::min(renamed[label], count);
    count += static_cast<Label>(name == count);
    label = renamed[label] = name;
  }
  return count;
}

Partition number_by_size(std::span<const Label> labels) {
  Partition partition(labels.begin(), labels.end());
  if (std::ranges::any_of(labels, [&](Label label) { return label >= labels.size(); })) {
    Partition distinct = partition;
    std::ranges::sort(distinct);
    for (Label& label : partition) {
      label = static_cast<Label>(std::ranges::lower_bound(distinct, label) - distinct.begin());
    }
  }
  const Label count = compact_labels(partition);
  std::vector<NodeId> sizes(count);
  for (const Label label : partition) ++sizes[label];
  Labels by_size = singletons(count);
  std::ranges::stable_sort(by_size, std::greater(), [&](Label label) { return sizes[label]; });
  Labels rank(count);
  for (Label place = 0; place < count; ++place) rank[by_size[place]] = place;
  for (Label& label : partition) label = rank[label];
  return partition;
}

Members::Members(std::span<const Label> labels, Label label_count)
    : starts_(std::size_t{label_count} + 2, 0), nodes_(labels.size()) {
  // Counted two places up: filling then advances each start into its final place.
  for (const Label label : labels) ++starts_[label + 2];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (NodeId node = 0; node < labels.size(); ++node) nodes_[starts_[labels[node] + 1]++] = node;
  starts_.pop_back();
}

}  // namespace spinodal
