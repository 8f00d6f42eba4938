#include "moves/blocks.hpp"

#include "tasks/parallel.hpp"

namespace spinodal {

Labels spins_of_blocks(const Pieces& blocks, std::span<const Label> spins) {
  Labels block_spins(blocks.count);
  for (NodeId node = 0; node < spins.size(); ++node) block_spins[blocks.labels[node]] = spins[node];
  compact_labels(block_spins, label_bound(block_spins));
  return block_spins;
}

Labels spins_of_nodes(const Pieces& blocks, std::span<const Label> block_spins) {
  Labels spins(blocks.labels.size());
  parallel_ranges(spins.size(), 1 << 16, [&](std::size_t begin, std::size_t end) {
    for (std::size_t node = begin; node < end; ++node) {
      spins[node] = block_spins[blocks.labels[node]];
    }
  });
  return spins;
}

Labels overlay(std::span<const Label> first, std::span<const Label> second) {
  const Members members(first, label_bound(first));
  Labels shared(first.size());
  // The first node with each second label. It is stale if it lies in another first community.
  Labels leaders(label_bound(second), no_node);
  for (const NodeId node : members.all()) {
    NodeId& leader = leaders[second[node]];
    if (leader == no_node || first[leader] != first[node]) leader = node;
    shared[node] = leader;
  }
  return shared;
}

}  // namespace spinodal
