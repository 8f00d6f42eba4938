#pragma once

#include <span>

#include "graph/labels.hpp"
#include "spinodal/graph.hpp"

namespace spinodal {

/// The graph with one node for each block. Weights between blocks add, and links inside a block
/// are dropped. Rows are not sorted. Blocks are numbered below `block_count`.
Adjacency contract(const Adjacency& links, std::span<const Label> blocks, Label block_count);

}  // namespace spinodal
