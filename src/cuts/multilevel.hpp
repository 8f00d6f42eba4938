// Single flips cannot move a cut far. So gather nodes into blocks, level after level, search the
// small graph at the top, and improve its cut at each level on the way down.
#pragma once

#include <optional>

#include "cuts/problem.hpp"
#include "graph/labels.hpp"
#include "tasks/deadline.hpp"
#include "tasks/random.hpp"

namespace spinodal {

class MultilevelCut {
 public:
  /// Tempering and cross-entropy search the top level; any other method anneals every level.
  MultilevelCut(CutMethod method, Random random, const Deadline& deadline);

  Cut from_scratch(const CutProblem& problem);

  /// Blocks stay within communities until they have filled them.
  Cut from_communities(const CutProblem& problem, std::span<const Label> communities);

  /// No block spans either cut, so parts of both can be combined. No worse than the better one.
  Cut overlay(const CutProblem& problem, const Cut& first, const Cut& second);

 private:
  Cut descend(const CutProblem& problem, Labels regions, const std::optional<Cut>& start);
  Cut search_top(const CutProblem& problem, const std::optional<Cut>& start);
  Cut sample(const CutProblem& problem, const Cut& start);
  Cut improve(const CutProblem& problem, Cut cut);

  CutMethod method_;
  Random random_;
  const Deadline& deadline_;
  NodeId top_size_;
};

}  // namespace spinodal
