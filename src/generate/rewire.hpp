#pragma once

#include "spinodal/graph.hpp"
#include "tasks/drive.hpp"

namespace spinodal {

/// A random graph of the same kind in which each node has as many edges (arcs in, and arcs out) as
/// before, with no repeats. The weights, signs included, are dealt out again at random. Loops stay.
Graph rewire(const Graph& graph, Drive& drive);

}  // namespace spinodal
