#pragma once

#include "io/listed_graph.hpp"

namespace spinodal::io {

/// Numbers the listed graph's nodes in natural order of their names, and returns those names. Its
/// edges and nodes then hold node numbers instead of codes, and its table of names is freed.
NodeNames number_nodes(ListedGraph& listed);

}  // namespace spinodal::io
