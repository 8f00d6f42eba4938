#pragma once

#include <set>

#include "bounds/columns/pricing_problem.hpp"
#include "bounds/linear_program.hpp"

namespace spinodal::bounds {

/// The linear program that mixes the known communities so that each node is covered at most once.
/// Its duals are prices for the nodes. They are far from unique, so a penalty draws them to a
/// centre (du Merle et al. 1999).
class Master {
 public:
  /// The problem must outlive it.
  explicit Master(const PricingProblem& problem);

  /// Returns how many of them are new.
  std::size_t add(const std::set<Community>& communities);
  /// The penalty is at most `strength` times each price's distance from the centre.
  void stabilise(std::span<const double> centre, double strength);
  Steps solve();

  [[nodiscard]] std::vector<double> prices() const { return program_.multipliers(); }
  [[nodiscard]] std::span<const Community> communities() const { return communities_; }
  /// Those that the solution uses.
  [[nodiscard]] std::vector<Community> support() const;
  /// How much each pair is together in the solution.
  [[nodiscard]] PairTable together() const;

 private:
  [[nodiscard]] std::span<const double> amounts() const;
  void drop_dear_columns();

  const PricingProblem& problem_;
  LinearProgram program_;
  std::vector<Community> communities_;  ///< Their columns follow those of the penalty.
  std::vector<double> values_;
  std::set<Community> known_;
  std::size_t most_columns_;
};

}  // namespace spinodal::bounds
