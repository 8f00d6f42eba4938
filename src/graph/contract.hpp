#pragma once

#include <span>

#include "graph/labels.hpp"
#include "spinodal/graph.hpp"

namespace spinodal {

/// What becomes of several links between the same two blocks. Where few pairs have more than one,
/// rows that repeat them need no weights, and so take a third of the memory.
enum class Repeats { merged, kept_if_rare };

/// The graph with one node for each block. Weights between blocks add, and links inside a block
/// are dropped. Rows are not sorted. Blocks are numbered below `block_count`.
Adjacency contract(const Adjacency& links, std::span<const Label> blocks, Label block_count,
                   Repeats repeats = Repeats::merged);

}  // namespace spinodal
