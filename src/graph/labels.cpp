#include "graph/labels.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <numeric>

#include "tasks/parallel.hpp"

namespace spinodal {
namespace {

constexpr std::size_t labels_per_task = 1 << 15;

template <class Rename>
void rename_all(std::span<const Label> labels, Label* renamed, Rename rename) {
  parallel_ranges(labels.size(), labels_per_task, [&](std::size_t begin, std::size_t end) {
    std::transform(labels.data() + begin, labels.data() + end, renamed + begin, rename);
  });
}

/// How often each label occurs among each `grain` nodes, one table after another.
Buffer<NodeId> count_by_part(std::span<const Label> labels, Label label_count, std::size_t grain) {
  Buffer<NodeId> counts(piece_count(labels.size(), grain) * label_count, 0);
  parallel_ranges(labels.size(), grain, [&](std::size_t begin, std::size_t end) {
    NodeId* const table = counts.data() + begin / grain * label_count;
    for (const Label label : labels.subspan(begin, end - begin)) ++table[label];
  });
  return counts;
}

}  // namespace

Labels singletons(NodeId node_count) {
  Labels labels(node_count);
  parallel_ranges(node_count, 4 * labels_per_task, [&](NodeId begin, NodeId end) {
    std::iota(labels.data() + begin, labels.data() + end, begin);
  });
  return labels;
}

Label label_bound(std::span<const Label> labels) {
  Label highest = 0;
  for (const Label label : labels) highest = std::max(highest, label);
  return labels.empty() ? 0 : highest + 1;
}

std::size_t grain_for_tables(std::size_t node_count, std::size_t label_count) {
  constexpr std::size_t most_tables = 64;
  const std::size_t least =
      std::max({labels_per_task, 3 * label_count / 2, node_count / most_tables});
  return node_count / std::bit_floor(std::max<std::size_t>(1, node_count / least)) + 1;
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

Pieces close_gaps(Labels communities, Label bound) {
  Labels names(bound, 0);
  parallel_ranges(communities.size(), labels_per_task, [&](std::size_t begin, std::size_t end) {
    for (const Label label : std::span(communities).subspan(begin, end - begin)) {
      std::atomic_ref(names[label]).store(1, std::memory_order_relaxed);
    }
  });
  Label count = 0;
  for (Label& name : names) count += std::exchange(name, count);
  rename_all(communities, communities.data(), [&](Label label) { return names[label]; });
  return {std::move(communities), count};
}

Partition number_by_size(std::span<const Label> labels) {
  Partition partition(labels.size());
  const Label bound = label_bound(labels);
  // The bound wraps to 0 past no_label.
  if (bound > labels.size() || (bound == 0 && !labels.empty())) {
    Partition distinct(labels.begin(), labels.end());
    std::ranges::sort(distinct);
    rename_all(labels, partition.data(), [&](Label label) {
      return static_cast<Label>(std::ranges::lower_bound(distinct, label) - distinct.begin());
    });
    return number_by_size(partition);
  }
  const Members members(labels, bound);
  std::vector<std::uint64_t> keys;
  for (Label label = 0; label < bound; ++label) {
    const std::span<const NodeId> nodes = members.of(label);
    if (!nodes.empty()) keys.push_back(~std::uint64_t{nodes.size()} << 32 | nodes[0]);
  }
  std::ranges::sort(keys);
  Labels rank(bound);
  for (Label place = 0; place < keys.size(); ++place)
    rank[labels[static_cast<NodeId>(keys[place])]] = place;
  rename_all(labels, partition.data(), [&](Label label) { return rank[label]; });
  return partition;
}

Members::Members(std::span<const Label> labels, Label label_count)
    : starts_(std::size_t{label_count} + 1), nodes_(labels.size()) {
  const std::size_t grain = grain_for_tables(labels.size(), label_count);
  Buffer<NodeId> places = count_by_part(labels, label_count, grain);
  NodeId used = 0;
  for (Label label = 0; label < label_count; ++label) {
    starts_[label] = used;
    for (std::size_t cell = label; cell < places.size(); cell += label_count) {
      used += std::exchange(places[cell], used);
    }
  }
  starts_.back() = used;
  parallel_ranges(static_cast<NodeId>(labels.size()), grain, [&](NodeId begin, NodeId end) {
    NodeId* const table = places.data() + begin / grain * label_count;
    for (NodeId node = begin; node < end; ++node) nodes_[table[labels[node]]++] = node;
  });
}

}  // namespace spinodal
