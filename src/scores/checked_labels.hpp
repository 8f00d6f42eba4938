#pragma once

#include <algorithm>

#include "graph/labels.hpp"
#include "spinodal/errors.hpp"

namespace spinodal {

/// The length of a table by label. Throws UsageError unless each node has a label below their
/// number.
inline Label checked_label_bound(const Partition& partition, std::size_t node_count) {
  const auto is_too_high = [&](Label label) { return label >= node_count; };
  if (partition.size() != node_count || std::ranges::any_of(partition, is_too_high)) {
    throw UsageError("a partition needs a label for each node, below the number of nodes");
  }
  return label_bound(partition);
}

}  // namespace spinodal
