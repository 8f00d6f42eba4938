// Slow and plain: these share no code with what they check.
#pragma once

#include <functional>

#include "spinodal/graph.hpp"
#include "spinodal/model.hpp"

namespace spinodal::test {

/// H as a sum over pairs of nodes, from a dense matrix.
class PairwiseEnergy {
 public:
  PairwiseEnergy(const Graph& graph, const Model& model);
  double operator()(const Partition& partition) const;

 private:
  /// A_ij - gamma p_ij for each ordered pair.
  std::vector<std::vector<double>> rewards_;
};

/// Calls visit with every partition of the nodes, labelled in order of first node.
void for_each_partition(NodeId nodes, const std::function<void(const Partition&)>& visit);

}  // namespace spinodal::test
