#pragma once

#include "spinodal/graph.hpp"

namespace spinodal {

/// Friends of friends meet with or without communities, so a link that closes a triangle is no new
/// evidence of one (Peixoto, "Disentangling homophily, community structure and triadic closure in
/// networks", 2022). It takes a link for each node to connect a graph, and those close nothing.
/// Returns the number of links over that of the links that count.
double closure_effect(const Adjacency& links);

}  // namespace spinodal
