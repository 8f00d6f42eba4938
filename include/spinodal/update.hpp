// Bringing a partition up to date with a graph that has changed, so that its labels keep their
// meaning.
#pragma once

#include "spinodal/solve.hpp"

namespace spinodal {

/// `old` has a label for each node of the graph, and no_label for a new one. The result has the
/// same labels, and higher ones for new communities. A node moves only where that clearly lowers H.
///
/// An effort buys a small share of the search that it buys in `solve`. Throws UsageError for a
/// wrong length, and for any constraint.
Solution update(const Graph& graph, const Partition& old, const SolveOptions& options = {});

}  // namespace spinodal
