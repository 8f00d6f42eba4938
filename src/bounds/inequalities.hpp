// Inequalities that every partition meets, with x_ij = 1 for a pair that is together and 0
// otherwise.
#pragma once

#include <compare>
#include <vector>

#include "bounds/part.hpp"
#include "tasks/random.hpp"

namespace spinodal::bounds {

/// The 2-partition inequality of Grötschel and Wakabayashi (1990), for any two disjoint sets:
///
///   x(between centres and leaves) - x(among centres) - x(among leaves) <= number of centres.
///
/// A community with s centres and t leaves adds s - (s - t)(s - t + 1) / 2 <= s to the left side.
/// With one centre it is a star inequality, and with two leaves as well a triangle inequality.
struct Inequality {
  std::vector<NodeId> centres;
  std::vector<NodeId> leaves;

  [[nodiscard]] double limit() const { return static_cast<double>(centres.size()); }

  /// Calls visit(first, second, coefficient) for each pair on the left side.
  template <class Visit>
  void for_each_term(Visit&& visit) const {
    for (const NodeId centre : centres) {
      for (const NodeId leaf : leaves) visit(centre, leaf, 1.0);
    }
    for (const std::vector<NodeId>* side : {&centres, &leaves}) {
      for (std::size_t second = 0; second < side->size(); ++second) {
        for (std::size_t first = 0; first < second; ++first) {
          visit((*side)[first], (*side)[second], -1.0);
        }
      }
    }
  }

  auto operator<=>(const Inequality&) const = default;
};

struct Separation {
  std::vector<Inequality> violated;
  double steps = 0;
};

/// Up to `most` of the most violated, and none only if there is none. Among equals it prefers those
/// that set two attractions against a repulsion.
Separation violated_triangles(const PairTable& together, const PairTable& weights, std::size_t most,
                              Random& random);
/// Larger ones, by a greedy search from each node.
Separation violated_stars(const PairTable& together, Random& random);

}  // namespace spinodal::bounds
