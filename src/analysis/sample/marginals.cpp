#include "analysis/sample/marginals.hpp"

#include <ranges>
#include <utility>

#include "graph/components.hpp"

namespace spinodal::sampling {
namespace {

constexpr std::size_t fewest_marginals_per_task = 2048;

std::vector<Marginal> candidates(const Votes& votes, std::span<const Label> reference) {
  std::vector<Marginal> marginals(reference.size());
  votes.poll(0, votes.sample_count(), [&](std::size_t node, const Tally& tally) {
    auto& communities = marginals[node].communities;
    communities.fill(no_label);
    communities[0] = reference[node];
    for (Label& community : communities | std::views::drop(1)) {
      community =
          tally.winner([&](Label label) { return !std::ranges::contains(communities, label); });
    }
  });
  return marginals;
}

}  // namespace

std::vector<Marginal> estimate_marginals(const ChainRun& run, const Votes& votes,
                                         std::span<const Label> reference, const Random& random) {
  const Ensemble& ensemble = run.ensemble;
  // At a temperature that the user sets, the marginals are those of the model as it stands.
  const std::vector<double> effects =
      ensemble.prior == BoltzmannChain::Prior::sizes
          ? design_effects(ensemble.hamiltonian.graph().links(), run.last_samples())
          : std::vector(reference.size(), 1.0);
  std::vector<Marginal> marginals = candidates(votes, reference);
  const bool tied = !ensemble.spin_of_node.empty();
  // The first of the copies that are tied stands for all.
  const auto leader = [&](NodeId node) {
    const Layers* layers = ensemble.hamiltonian.graph().layers();
    return tied ? layers->copies_of(layers->node_of(node)).front() : node;
  };
  const auto add_samples = [&](NodeId begin, NodeId end) {
    std::size_t sample = 0;
    for (const Labels& state : run.chains | std::views::join) {
      BoltzmannChain chain = ensemble.chain_from(state, run.spin_count);
      const Random streams = random.stream(sample);
      for (NodeId node = begin; node < end; ++node) {
        if (leader(node) != node) continue;
        Marginal& marginal = marginals[node];
        Random stream = streams.stream(node);
        const double total = chain.weigh_offers(tied ? ensemble.spin_of_node[node] : node,
                                                ensemble.temperature * effects[node], stream);
        for (const BoltzmannChain::Offer& offer : chain.offers()) {
          const Label community = votes.community(sample, offer.label);
          const double share = offer.weight / total;
          for (std::size_t place = 0; place < Marginal::kept; ++place) {
            if (marginal.communities[place] == community) marginal.chances[place] += share;
          }
        }
      }
      ++sample;
    }
    for (Marginal& marginal : std::span(marginals).subspan(begin, end - begin)) {
      for (double& chance : marginal.chances) {
        chance = std::min(1.0, chance / static_cast<double>(sample));
      }
    }
  };
  // Each task adds up the totals of every sample, so there is one to a thread. Every node has its
  // own random stream, so that the cut changes no result.
  parallel_ranges(
      static_cast<NodeId>(reference.size()),
      std::max(fewest_marginals_per_task, piece_count(reference.size(), thread_count())),
      add_samples);
  for (NodeId node = 0; tied && node < marginals.size(); ++node) {
    marginals[node] = marginals[leader(node)];
  }
  return marginals;
}

Labels consensus_of(const Graph& graph, std::span<const Marginal> marginals, double least_lead) {
  Labels consensus;
  for (const Marginal& marginal : marginals) {
    const Label best = marginal.likeliest([](Label) { return true; });
    const bool leads = marginal.chance(best) - marginal.chances[0] > least_lead;
    consensus.push_back(leads ? best : marginal.communities[0]);
  }
  // Common enemies, or a node's other copies, are reason enough to be together.
  if (graph.is_signed() || graph.layers() != nullptr) return consensus;
  // A few nodes that often move together can favour a community that they do not touch.
  const Pieces pieces = connected_pieces(graph.links(), consensus);
  std::vector<bool> has_old_member(pieces.count);
  for (const auto [piece, now, marginal] : std::views::zip(pieces.labels, consensus, marginals)) {
    if (now == marginal.communities[0]) has_old_member[piece] = true;
  }
  for (auto&& [piece, now, marginal] : std::views::zip(pieces.labels, consensus, marginals)) {
    if (!has_old_member[piece]) now = marginal.communities[0];
  }
  // No neighbour depends on a node that is cut off, so moving it cuts off no other.
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    const std::span neighbours = graph.links().neighbours(node);
    const Marginal& marginal = marginals[node];
    const auto now = [&](NodeId other) { return consensus[other]; };
    const auto before = [&](NodeId other) { return marginals[other].communities[0]; };
    const bool alone_by_choice = least_lead > 0 && now(node) == before(node) &&
                                 !std::ranges::contains(neighbours, before(node), before);
    if (neighbours.empty() || alone_by_choice ||
        std::ranges::contains(neighbours, now(node), now)) {
      continue;
    }
    consensus[node] = now(std::ranges::max(
        neighbours, {}, [&](NodeId other) { return marginal.chance(now(other)); }));
  }
  return consensus;
}

}  // namespace spinodal::sampling
