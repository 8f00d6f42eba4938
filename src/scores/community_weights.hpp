#pragma once

#include <span>
#include <vector>

#include "spinodal/graph.hpp"

namespace spinodal {

/// The weight inside a community and the weight that leaves it.
struct CommunityWeight {
  double inner = 0;
  double cut = 0;
};

/// For each label below label_count, without loops.
std::vector<CommunityWeight> community_weights(const Adjacency& links,
                                               std::span<const Label> labels, Label label_count);

/// The same for a graph's links, with its loops as inner weight.
std::vector<CommunityWeight> weights_with_loops(const Graph& graph, std::span<const Label> labels,
                                                Label label_count);

/// The links of positive weight.
Adjacency positive_links(const Adjacency& links);

}  // namespace spinodal
