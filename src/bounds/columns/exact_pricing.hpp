#pragma once

#include "bounds/columns/pricing_problem.hpp"
#include "bounds/steps.hpp"

namespace spinodal::bounds {

/// Proves that no community is worth more than its prices, or finds some that may be.
class ExactPricing {
 public:
  /// The problem must outlive it.
  explicit ExactPricing(const PricingProblem& problem);

  /// The prices must be whole numbers, from 0 to about the nodes' strengths. If `suspects` is still
  /// empty at the end, and it has not given up, the proof is complete.
  Steps search(std::vector<double> prices, std::vector<Community>& suspects);
  /// Whether a search needed too much memory.
  [[nodiscard]] bool gave_up() const { return gave_up_; }

 private:
  const PricingProblem& problem_;
  Labels order_;  ///< Of the nodes, strongest first.
  /// The place in that order at which the last search failed, and so the next one begins.
  NodeId resume_at_ = 0;
  bool gave_up_ = false;
};

}  // namespace spinodal::bounds
