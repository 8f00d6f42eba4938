#include "scores/triadic_closure.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "graph/row_tasks.hpp"
#include "tasks/parallel.hpp"

namespace spinodal {
namespace {

/// The share of the links that lie in a triangle, less that of a random graph with those degrees.
double excess_triangle_share(const Adjacency& links) {
  const auto ends = static_cast<double>(links.entry_count());
  const auto others = [&](NodeId node) { return static_cast<double>(links.degree(node)) - 1; };
  double wedges = 0;
  for (NodeId node = 0; node < links.node_count(); ++node)
    wedges += (others(node) + 1) * others(node);
  PerThread<std::vector<NodeId>> scratch;
  const auto count = [&](NodeId begin, NodeId end) {
    std::vector<NodeId>& marked_by = scratch.local(links.node_count(), no_node);
    double excess = 0;
    for (NodeId node = begin; node < end; ++node) {
      for (const NodeId other : links.neighbours(node)) marked_by[other] = node;
      for (const NodeId other : links.neighbours(node)) {
        // From the end of higher degree, so that the shorter row is searched.
        if (std::pair(links.degree(other), other) > std::pair(links.degree(node), node)) continue;
        excess += std::ranges::any_of(links.neighbours(other),
                                      [&](NodeId third) { return marked_by[third] == node; });
        excess += std::expm1(-others(node) * others(other) * wedges / (ends * ends));
      }
    }
    return excess;
  };
  return std::max(0.0, 2 * parallel_sum(links.node_count(), rows_per_task(links), count) / ends);
}

}  // namespace

double closure_effect(const Adjacency& links) {
  const double count = static_cast<double>(links.entry_count()) / 2;
  double connecting = 0;
  for (NodeId node = 0; node < links.node_count(); ++node) connecting += links.degree(node) > 0;
  if (count <= connecting) return 1;
  return count / std::lerp(count, connecting, excess_triangle_share(links));
}

}  // namespace spinodal
