#include "search/cycle.hpp"

#include "tasks/parallel.hpp"

namespace spinodal {

Labels spins_of_blocks(const Pieces& blocks, std::span<const Label> spins) {
  Labels block_spins(blocks.count);
  Label highest = 0;
  for (NodeId node = 0; node < spins.size(); ++node) {
    block_spins[blocks.labels[node]] = spins[node];
    highest = std::max(highest, spins[node]);
  }
  compact_labels(block_spins, highest + 1);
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

void cycle(const SpinSystem& system, Labels& spins, const Cooling& cooling, Drive& drive) {
  relax(system, spins, cooling, drive);
  if (drive.deadline.passed()) return;
  const Pieces blocks = grow_blocks(system, spins, cooling.stop * 0.1, drive);
  if (blocks.count == system.size()) return;
  Labels block_spins = spins_of_blocks(blocks, spins);
  cycle(system.contracted(blocks.labels, blocks.count), block_spins, cooling.scaled(1.3), drive);
  spins = spins_of_nodes(blocks, block_spins);
  relax(system, spins, {}, drive);
}

}  // namespace spinodal
