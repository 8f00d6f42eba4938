// Turns weights in any unit into the positive ones that a description counts.
#pragma once

#include <span>

#include "spinodal/graph.hpp"

namespace spinodal {

bool needs_compressing(const Graph& graph);
/// The edges of one sign, without loops.
Graph compressed_edges(const Graph& graph, double sign);

/// In a signed matrix, unrelated pairs scatter around 0. A rate for each sign would make much of
/// slight shifts in that scatter, so all cells count up from the lowest instead. Most may be
/// scatter, so the unit is the largest cell of the median row.
Graph raised_cells(const Adjacency& links, std::span<const NodeId> rows);

}  // namespace spinodal
