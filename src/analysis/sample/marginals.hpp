// From the samples to the chance that a node belongs to a community, and to a consensus.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "analysis/sample/chains.hpp"
#include "analysis/sample/votes.hpp"

namespace spinodal::sampling {

/// A node's community in the reference partition, and then the others with most votes.
struct Marginal {
  static constexpr std::size_t kept = 4;

  std::array<Label, kept> communities{};  ///< no_label past the last.
  std::array<double, kept> chances{};

  /// 0 for one that is not kept.
  [[nodiscard]] double chance(Label community) const {
    const auto* const found = std::ranges::find(communities, community);
    if (community == no_label || found == communities.end()) return 0;
    return chances[static_cast<std::size_t>(found - communities.begin())];
  }

  /// Among the communities that pass the test; no_label if none does.
  template <class Test>
  [[nodiscard]] Label likeliest(Test test) const {
    Label best = no_label;
    for (const Label community : communities) {
      if (community == no_label || !test(community)) continue;
      if (best == no_label || chance(community) > chance(best)) best = community;
    }
    return best;
  }
};

/// Averages each node's conditional distribution over the samples, which is far less noisy than
/// counting its spins, and still ranks the nodes that never moved.
std::vector<Marginal> estimate_marginals(const ChainRun& run, const Votes& votes,
                                         std::span<const Label> reference, const Random& random);

/// The reference partition, with each node moved to its likeliest community if that leads by more
/// than `least_lead`. A node that this cuts off from its community joins a neighbour's.
Labels consensus_of(const Graph& graph, std::span<const Marginal> marginals, double least_lead);

}  // namespace spinodal::sampling
