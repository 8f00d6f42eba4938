// Approximate Gaussian elimination of a Laplacian (Kyng and Sachdeva 2016; Gao, Kyng and Spielman
// 2023). Eliminating a node would link all its neighbours; a random tree with the same expectation
// stands in for that clique, so the factor stays sparse on every graph, and is exact on trees.
#pragma once

#include <span>
#include <vector>

#include "spinodal/graph.hpp"
#include "tasks/deadline.hpp"
#include "tasks/random.hpp"

namespace spinodal {

class ApproximateCholesky {
 public:
  ApproximateCholesky(const Adjacency& links, Random& random, const Deadline& deadline);

  /// Replaces b, which sums to 0, by an x for which L x is about b.
  void solve(std::span<double> values) const;

 private:
  std::vector<NodeId> order_;
  std::vector<double> inverse_pivots_;
  Adjacency columns_;  ///< Row i has the neighbours of order_[i] at its turn, over its pivot.
};

}  // namespace spinodal
