// Pricing asks for a community whose value exceeds the prices of its nodes.
#pragma once

#include <span>
#include <vector>

#include "bounds/branching.hpp"
#include "bounds/part.hpp"

namespace spinodal::bounds {

/// Nodes in rising order.
using Community = std::vector<NodeId>;

/// A part's weights as w_ij = coupling_ij - size_i size_j. The second term is concave over a
/// community, and for an undirected graph with positive weights it is all of the repulsion.
///
/// Weights are rounded up, so bounds stay true, and are in a unit in which the couplings are whole
/// numbers with sums that a double holds exactly.
struct PricingProblem {
  struct Coupling {
    NodeId first = 0;
    NodeId second = 0;
    double weight = 0;
  };

  /// Pairs that are `apart` repel so strongly that a community always gains by dropping one end.
  PricingProblem(const Part& part, std::span<const NodePair> apart);

  [[nodiscard]] NodeId size() const { return weights.size(); }
  [[nodiscard]] double value(const Community& community) const;

  double unit = 1;  ///< In the part's weights.
  std::vector<Coupling> couplings;
  std::vector<double> sizes;
  PairTable weights;
  std::vector<double> strengths;  ///< The most that each node can add to a community.
};

}  // namespace spinodal::bounds
