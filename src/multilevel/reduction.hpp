// The step that every search takes to move many spins at once: contract blocks of them, search the
// smaller system, and expand the result.
#pragma once

#include <span>
#include <utility>

#include "graph/labels.hpp"
#include "tasks/parallel.hpp"

namespace spinodal {

/// The value of each node's block, from the values of the blocks.
template <class Values>
Values expand_to_nodes(std::span<const Label> blocks, const Values& of_blocks) {
  Values of_nodes(blocks.size());
  parallel_ranges(blocks.size(), 1 << 16, [&](std::size_t begin, std::size_t end) {
    for (std::size_t node = begin; node < end; ++node) of_nodes[node] = of_blocks[blocks[node]];
  });
  return of_nodes;
}

/// `System` is anything with a member `contracted(blocks)`: a spin system, a problem or a cut's.
template <class System>
struct Reduction {
  /// The options go to `contracted`.
  Reduction(const System& fine, Pieces pieces, auto... options)
      : blocks(std::move(pieces)), coarse(fine.contracted(blocks, options...)) {}

  /// The value of each block: that of its last node.
  template <class Values>
  [[nodiscard]] Values project_values(const Values& of_nodes) const {
    Values of_blocks(blocks.count);
    for (NodeId node = 0; node < of_nodes.size(); ++node)
      of_blocks[blocks.labels[node]] = of_nodes[node];
    return of_blocks;
  }
  /// The same for spins, which are numbered from 0 again.
  [[nodiscard]] Labels project(const Labels& spins) const {
    Labels of_blocks = project_values(spins);
    compact_labels(of_blocks, label_bound(of_blocks));
    return of_blocks;
  }
  template <class Values>
  [[nodiscard]] Values expand(const Values& of_blocks) const {
    return expand_to_nodes(blocks.labels, of_blocks);
  }

  Pieces blocks;
  System coarse;
};

}  // namespace spinodal
