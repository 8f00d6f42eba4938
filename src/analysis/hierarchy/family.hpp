// The children of one community of a hierarchy, as a graph in which to look for a level between
// them and their parent.
#pragma once

#include <span>
#include <vector>

#include "scores/description.hpp"

namespace spinodal {

struct Family {
  EdgeList edges;  ///< Between the children, without loops.
  /// Measurements where the children are nodes, and counts where they are communities.
  Weights weights = Weights::measurements;

  /// What is inside a child says nothing about its relations. So each child that is a community
  /// gets the loop that the null model would expect of it, whatever it really holds.
  [[nodiscard]] Graph graph() &&;
};

/// The family of each group, whose members keep their order.
std::vector<Family> families_within(const Graph& graph, Weights weights,
                                    std::span<const Label> groups);

/// The family whose children are the groups. The describer is the graph's.
Family family_between(const Graph& graph, const Describer& describer,
                      std::span<const Label> groups);

}  // namespace spinodal
