// Branch and bound on whether two nodes are together (Ryan and Foster 1981), for any relaxation.
#pragma once

#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "bounds/bracket.hpp"
#include "bounds/steps.hpp"

namespace spinodal::bounds {

using NodePair = std::pair<NodeId, NodeId>;

/// The partitions that keep each block together, and certain pairs apart.
struct Branch {
  Pieces blocks;
  std::vector<NodePair> apart{};  ///< Of nodes.
  double bound = 0;               ///< On those partitions' values. A relaxation lowers it.
  /// From the relaxation: the undecided pair to branch on, if there is one.
  std::optional<NodePair> split{};

  [[nodiscard]] bool is_root() const {
    return apart.empty() && blocks.count == blocks.labels.size();
  }
};

/// `together` is a relaxed solution, from 0 to 1 for each pair. Makes a partition near it.
Labels rounded_partition(const PairTable& together);
/// The pair whose decision should change most, given the importance of each node. Empty when all
/// are decided.
std::optional<NodePair> most_undecided(const PairTable& together,
                                       std::span<const double> importance);

/// Ends when the bracket is closed, or when no branch is left that could be split.
Steps branch_and_bound(Bracket& bracket, std::function<Steps(Branch&)> relax);

}  // namespace spinodal::bounds
