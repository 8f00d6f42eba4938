// Edge tables that parse, but not as the graph that their author meant. Each check throws BadLine.
#pragma once

#include "io/name_table.hpp"
#include "io/tables/layout.hpp"

namespace spinodal::io {

/// Two names that look the same on screen would be two nodes.
void refuse_look_alikes(const TextTable& names);

/// In "(1, 2)", "1: 2", "1 2;" or "1,2.0", a node would have another name at each end of an edge.
void refuse_lopsided_names(SampleRows rows, const Layout& layout);

/// A first row that counts the nodes and the edges would be an edge itself.
void refuse_opening_counts(const EdgeList& edges, std::size_t line);

}  // namespace spinodal::io
