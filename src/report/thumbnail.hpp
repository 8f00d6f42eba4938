#pragma once

#include <span>
#include <string>

#include "spinodal/graph.hpp"

namespace spinodal::report {

/// A small picture of a partition, as one <svg> element that holds no script and no name. It has a
/// disc for each node of a small graph, and otherwise one for each of the largest communities.
/// Takes any labels but no_label, one for each node.
std::string thumbnail(const Graph& graph, std::span<const Label> partition);

}  // namespace spinodal::report
