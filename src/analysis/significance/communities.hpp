// A search picks, out of a vast number of sets of nodes, those that look best. Both measures here
// set a community's evidence against that number.
#pragma once

#include <vector>

#include "spinodal/significance.hpp"
#include "tasks/random.hpp"

namespace spinodal {

/// How far each community stands out: the log-likelihood ratio for its positive weight staying
/// inside, over the logarithm of the number of sets of its size. Chance gives communities of all
/// sizes about the same, so that the greatest in a random graph is a fair bar for all. A
/// link counts for no more than the second heaviest at either end.
std::vector<double> prominences(const Graph& graph, const Partition& partition);

/// Fills in each community's links, expected links, and both chances of that many.
std::vector<CommunitySignificance> link_chances(const Graph& graph, const Partition& partition,
                                                const Random& streams);

}  // namespace spinodal
