#pragma once

#include <vector>

#include "cuts/problem.hpp"

namespace spinodal {

/// A cut that changes one node at a time and remembers the best one it has passed. Pricing a flip
/// takes constant time, and making it takes the node's degree.
class CutWalk {
 public:
  CutWalk(const CutProblem& problem, const Cut& start);

  [[nodiscard]] const CutProblem& problem() const { return *problem_; }
  [[nodiscard]] Side side(NodeId node) const { return sides_[node]; }
  /// The weight that the cut loses when the node flips.
  [[nodiscard]] double gain(NodeId node) const { return gains_[node]; }
  [[nodiscard]] const CutTotals& totals() const { return totals_; }
  [[nodiscard]] const CutRank& rank() const { return rank_; }
  [[nodiscard]] const CutRank& best_rank() const { return best_rank_; }

  [[nodiscard]] CutTotals totals_after(NodeId node) const {
    const Side from = sides_[node];
    CutTotals totals = totals_;
    totals.weight -= gains_[node];
    totals.masses[from] -= problem_->mass(node);
    totals.masses[opposite(from)] += problem_->mass(node);
    --totals.sizes[from];
    ++totals.sizes[opposite(from)];
    return totals;
  }
  [[nodiscard]] double cost_after(NodeId node) const {
    return problem_->rank(totals_after(node)).cost;
  }

  /// Returns whether the cut is now the best.
  bool flip(NodeId node);

  /// Makes the present cut the best, whatever came before.
  void remember();
  void return_to_best();
  [[nodiscard]] Cut best() const { return problem_->measure(best_sides_); }

 private:
  void move(NodeId node);
  void drop_repeats();

  const CutProblem* problem_;
  Sides sides_;
  Buffer<double> gains_;
  CutTotals totals_;
  CutRank rank_;

  Sides best_sides_;
  CutTotals best_totals_;
  CutRank best_rank_;
  std::vector<NodeId> flipped_;  ///< Since the best, with repeats.
};

}  // namespace spinodal
