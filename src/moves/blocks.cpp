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

Overlay& Overlay::add(std::span<const Label> partition) {
  parallel_ranges(prints_.size(), 1 << 16, [&](std::size_t begin, std::size_t end) {
    for (std::size_t node = begin; node < end; ++node) {
      const Label product = prints_[node] * 0x9e3779b1;
      prints_[node] = (product ^ (product >> 15)) + partition[node];
    }
  });
  return *this;
}

}  // namespace spinodal
