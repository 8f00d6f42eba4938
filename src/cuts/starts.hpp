// Cuts that take one pass to find.
#pragma once

#include <span>

#include "cuts/problem.hpp"
#include "graph/components.hpp"

namespace spinodal {

/// The best cut between a prefix of the order and the rest.
Cut sweep_cut(const CutProblem& problem, std::span<const NodeId> order);

/// Sweeps outwards from the node, then through the other components.
Cut breadth_first_cut(const CutProblem& problem, NodeId source);

/// The best cut with one node on a side.
Cut single_node_cut(const CutProblem& problem);

/// The best cut that is one link, within the component of node 0. On a tree no cut is better,
/// unless a share is asked for. It has an empty side if there is no bridge.
Cut bridge_cut(const CutProblem& problem);

/// Deals two or more components to the sides, heaviest first, each to the lighter side.
Cut component_cut(const CutProblem& problem, const Pieces& components);

}  // namespace spinodal
