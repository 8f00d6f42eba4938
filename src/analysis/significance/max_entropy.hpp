#pragma once

#include <span>
#include <vector>

#include "analysis/significance/tail.hpp"

namespace spinodal {

/// The random graph of greatest entropy with given expected degrees: nodes i and j are linked
/// independently, at odds x_i x_j (Park and Newman 2004). Nodes of one degree and side share an x,
/// and there are at most about 2 sqrt(m) degrees, so a pass over all pairs of them is linear.
class MaxEntropyNull {
 public:
  /// The links give the degrees, and the graph the sides.
  MaxEntropyNull(const Graph& graph, const Adjacency& links);

  /// The pairs among these nodes that could be linked.
  [[nodiscard]] std::vector<PairGroup> pairs_among(std::span<const NodeId> nodes) const;

 private:
  struct NodeClass {
    double degree = 0;
    int side = 0;
    double size = 0;
    double x = 0;
  };

  [[nodiscard]] bool may_link(const NodeClass& first, const NodeClass& second) const;
  /// Returns the largest relative error in a degree before the step.
  double refit();

  bool bipartite_;
  std::vector<NodeClass> classes_;
  std::vector<std::size_t> class_of_;
};

}  // namespace spinodal
