#pragma once

#include <set>

#include "bounds/columns/pricing_problem.hpp"
#include "tasks/random.hpp"

namespace spinodal::bounds {

/// Looks for communities that are worth more than their prices, by tabu search. Its failure proves
/// nothing.
class TabuPricing {
 public:
  /// All three must outlive it.
  TabuPricing(const PricingProblem& problem, std::span<const double> prices, Random& random);

  /// Searches from that community.
  void improve(const Community& start);
  /// Searches from a random group of close nodes, alone or added to or taken from that community.
  void explore(const Community& near);

  std::set<Community> found;
  double steps = 0;

 private:
  void start_from(const Community& start);
  void flip(NodeId node);
  [[nodiscard]] Community members() const;
  Community random_group();
  void search();

  const PricingProblem& problem_;
  std::span<const double> prices_;
  Random& random_;
  std::vector<double> signs_;   ///< -1 for a member, and 1 for another node.
  std::vector<double> fields_;  ///< Each node's weight to the members, less its price.
  double profit_ = 0;
};

}  // namespace spinodal::bounds
