// What was taken, skipped, merged or assumed in reading a graph.
#pragma once

#include <string>

#include "frontend/json.hpp"
#include "spinodal/input.hpp"

namespace spinodal {

/// With layers, the nodes that have a copy.
NodeId distinct_node_count(const Graph& graph);

Json input_summary(const Network& network);

/// The same for people, leaving out what did not happen.
std::string input_text(const Network& network);

}  // namespace spinodal
