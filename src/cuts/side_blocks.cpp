#include "cuts/side_blocks.hpp"

#include <algorithm>

#include "graph/labels.hpp"
#include "spinodal/solve.hpp"

namespace spinodal {

Partition blocks_of_cut(const Graph& graph, const Partition& sides, Label shown) {
  Partition blocks = solve(graph, {.budget = {Effort::fast}}).partition;
  for (NodeId node = 0; node < blocks.size(); ++node) blocks[node] = 2 * blocks[node] + sides[node];
  blocks = number_by_size(blocks);
  for (const Label side : {0U, 1U}) {
    Label largest = no_label;
    for (NodeId node = 0; node < blocks.size(); ++node) {
      if (sides[node] == side) largest = std::min(largest, blocks[node]);
    }
    const Label last = shown - 1;
    if (largest <= last || largest == no_label) continue;
    for (Label& block : blocks) block = block == largest ? last : block == last ? largest : block;
  }
  return blocks;
}

}  // namespace spinodal
