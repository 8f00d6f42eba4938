#include "cuts/walk.hpp"

namespace spinodal {

CutWalk::CutWalk(const CutProblem& problem, const Cut& start)
    : problem_(&problem),
      sides_(start.sides),
      gains_(problem.node_count()),
      totals_(start.totals),
      rank_(problem.rank(totals_)),
      best_sides_(sides_),
      best_totals_(totals_),
      best_rank_(rank_) {
  for (NodeId node = 0; node < problem.node_count(); ++node) {
    double gain = 0;
    problem.links().for_each_link(node, [&](NodeId other, double weight) {
      gain += weight * (2 * (sides_[other] ^ sides_[node]) - 1);
    });
    gains_[node] = gain;
  }
}

bool CutWalk::flip(NodeId node) {
  totals_ = totals_after(node);
  rank_ = problem_->rank(totals_);
  move(node);
  flipped_.push_back(node);
  if (rank_ < best_rank_) {
    remember();
    return true;
  }
  if (flipped_.size() > 2 * sides_.size()) drop_repeats();
  return false;
}

void CutWalk::drop_repeats() {
  flipped_.clear();
  for (NodeId node = 0; node < sides_.size(); ++node) {
    if (sides_[node] != best_sides_[node]) flipped_.push_back(node);
  }
}

void CutWalk::remember() {
  for (const NodeId node : flipped_) best_sides_[node] = sides_[node];
  flipped_.clear();
  best_totals_ = totals_;
  best_rank_ = rank_;
}

void CutWalk::return_to_best() {
  for (const NodeId node : flipped_) {
    if (sides_[node] != best_sides_[node]) move(node);
  }
  flipped_.clear();
  totals_ = best_totals_;
  rank_ = best_rank_;
}

void CutWalk::move(NodeId node) {
  const Side to = sides_[node] = opposite(sides_[node]);
  gains_[node] = -gains_[node];
  problem_->links().for_each_link(node, [&](NodeId other, double weight) {
    gains_[other] += weight * (4 * (sides_[other] ^ to) - 2);
  });
}

}  // namespace spinodal
