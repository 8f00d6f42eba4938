#include "spinodal/scores.hpp"

#include <algorithm>

#include "graph/components.hpp"
#include "graph/labels.hpp"
#include "model/coupling.hpp"
#include "model/hamiltonian.hpp"
#include "scores/community_weights.hpp"
#include "scores/layer_scores.hpp"
#include "spinodal/errors.hpp"
#include "tasks/parallel.hpp"

namespace spinodal {
namespace {

using CommunityWeights = std::vector<CommunityWeight>;

std::optional<double> share_of(double part, double whole) {
  return whole > 0 ? std::optional(part / whole) : std::nullopt;
}

/// What a null model expects inside each community and on its boundary.
CommunityWeights expected_weights(const Hamiltonian& hamiltonian, const Partition& labels,
                                  std::size_t count) {
  if (hamiltonian.layer_masses() != nullptr)
    return expected_in_layers(hamiltonian, labels, static_cast<Label>(count));
  const NullForm& form = hamiltonian.form();
  const std::size_t width = form.width();
  CommunityWeights expected(count);
  const Buffer<double> masses =
      community_masses(hamiltonian.masses(), width, labels, static_cast<Label>(count));
  for (NodeId node = 0; hamiltonian.has_refunds() && node < labels.size(); ++node) {
    expected[labels[node]].inner -= hamiltonian.refund(node);
  }
  // Summed by community, so that a community which holds everything leaves exactly no rest.
  const std::vector<double> total = sum_masses(masses, width);
  std::vector<double> rest(width);
  for (std::size_t community = 0; community < count; ++community) {
    const double* mass = &masses[community * width];
    for (std::size_t row = 0; row < width; ++row) rest[row] = total[row] - mass[row];
    expected[community].inner += form.expected(mass, mass) / 2;
    expected[community].cut = form.expected(mass, rest.data());
  }
  return expected;
}

/// One model's view of a partition.
struct ModelFit {
  CommunityWeights excess;  ///< Cohesion and adhesion.
  double energy = 0;
  double total_weight = 0;

  /// -H over the total weight.
  [[nodiscard]] std::optional<double> energy_share() const {
    return share_of(0 - energy, total_weight);
  }
};

ModelFit fit_model(const Graph& graph, const Model& model, const Partition& labels,
                   const CommunityWeights& actual) {
  const Hamiltonian hamiltonian(graph, model, with_layers);
  ModelFit fit{expected_weights(hamiltonian, labels, actual.size())};
  for (std::size_t community = 0; community < actual.size(); ++community) {
    CommunityWeight& excess = fit.excess[community];
    excess = {actual[community].inner - excess.inner, actual[community].cut - excess.cut};
    fit.energy -= excess.inner;
  }
  fit.total_weight = hamiltonian.total_weight();
  return fit;
}

/// Rubinov and Sporns (2011). The signed modularity divides the excess of each sign by the total
/// weight; this one divides the positive excess by the positive weight alone.
double asymmetric_modularity_of(const Graph& graph, const Partition& labels,
                                const CommunityWeights& actual, const ModelFit& plain) {
  double positive_weight = 0;
  double negative_inside = 0;
  graph.for_each_edge([&](NodeId from, NodeId to, double weight) {
    positive_weight += std::max(weight, 0.0);
    if (labels[from] == labels[to]) negative_inside += std::max(-weight, 0.0);
  });
  const double positive_excess =
      negative_inside - fit_model(graph, {.negative_resolution = 0}, labels, actual).energy;
  const double negative_excess = positive_excess + plain.energy;
  return share_of(positive_excess, positive_weight).value_or(0) -
         negative_excess / plain.total_weight;
}

void add_model_scores(const Graph& graph, const Model& model, const Partition& labels,
                      const CommunityWeights& actual, Scores& scores) {
  const ModelFit fit = fit_model(graph, model, labels, actual);
  scores.energy = fit.energy;
  for (std::size_t community = 0; community < actual.size(); ++community) {
    scores.communities[community].cohesion = fit.excess[community].inner;
    scores.communities[community].adhesion = fit.excess[community].cut;
  }
  scores.modularity_at_resolution =
      gives_modularity(model)
          ? fit.energy_share()
          : fit_model(graph, modularity_model(model), labels, actual).energy_share();
  const bool is_plain =
      gives_modularity(model) && model.resolution == 1 && model.negative_resolution == 1;
  const ModelFit plain =
      is_plain ? fit : fit_model(graph, {.coupling = model.coupling}, labels, actual);
  scores.modularity = plain.energy_share();
  for (std::size_t community = 0; community < actual.size(); ++community) {
    scores.communities[community].modularity =
        share_of(plain.excess[community].inner, plain.total_weight);
  }
  if (graph.is_signed() && graph.layers() == nullptr) {
    scores.asymmetric_modularity = asymmetric_modularity_of(graph, labels, actual, plain);
  }
}

void add_cut_scores(const CommunityWeights& weights, Scores& scores) {
  double inner = 0;
  double volume = 0;
  for (const CommunityWeight& weight : weights) {
    inner += weight.inner;
    volume += 2 * weight.inner + weight.cut;
  }
  scores.coverage = share_of(2 * inner, volume);
  if (volume > 0) scores.normalized_cut = 0;
  double conductance_sum = 0;
  double conductance_count = 0;
  for (std::size_t index = 0; index < weights.size(); ++index) {
    CommunityScores& community = scores.communities[index];
    community.inner = weights[index].inner;
    community.cut = weights[index].cut;
    community.volume = 2 * community.inner + community.cut;
    if (community.volume > 0) *scores.normalized_cut += community.cut / community.volume;
    // The rest holds at least the cut, even when it is too light to survive the subtraction.
    const double rest = std::max(volume - community.volume, community.cut);
    community.conductance = share_of(community.cut, std::min(community.volume, rest));
    if (!community.conductance) continue;
    conductance_sum += *community.conductance;
    ++conductance_count;
    scores.max_conductance = std::max(scores.max_conductance, community.conductance);
  }
  scores.mean_conductance = share_of(conductance_sum, conductance_count);
}

void add_connectedness(const Adjacency& links, const Layers* layers, const Partition& labels,
                       Scores& scores) {
  Pieces pieces = connected_pieces(links, labels);
  if (layers != nullptr) pieces = join_coupled(*layers, labels, std::move(pieces));
  if (pieces.count == scores.communities.size()) return;
  Labels piece_of(scores.communities.size(), no_label);
  for (std::size_t node = 0; node < labels.size(); ++node) {
    Label& piece = piece_of[labels[node]];
    if (piece == no_label) piece = pieces.labels[node];
    if (piece != pieces.labels[node]) scores.communities[labels[node]].connected = false;
  }
  scores.disconnected = static_cast<std::size_t>(
      std::ranges::count(scores.communities, false, &CommunityScores::connected));
}

std::optional<double> frustration_of(const CommunityWeights& net,
                                     const CommunityWeights& positive) {
  double frustrated = 0;
  double satisfied = 0;
  for (std::size_t index = 0; index < net.size(); ++index) {
    frustrated += positive[index].cut / 2 + (positive[index].inner - net[index].inner);
    satisfied += positive[index].inner + (positive[index].cut - net[index].cut) / 2;
  }
  return share_of(frustrated, frustrated + satisfied);
}

Scores score_partition(const Graph& graph, const Partition& partition, const Model& model) {
  const Partition labels = number_by_size(partition);
  const Label count = labels.empty() ? 0 : std::ranges::max(labels) + 1;
  Scores scores;
  scores.communities.resize(count);
  const CommunityWeights net = weights_with_loops(graph, labels, count);
  for (NodeId node = 0; node < labels.size(); ++node) {
    scores.communities[labels[node]].label = partition[node];
    ++scores.communities[labels[node]].size;
  }
  add_model_scores(graph, model, labels, net, scores);
  if (!graph.is_signed()) {
    add_cut_scores(net, scores);
    add_connectedness(graph.links(), graph.layers(), labels, scores);
    return scores;
  }
  const Adjacency links = positive_links(graph.links());
  CommunityWeights positive = community_weights(links, labels, count);
  for (NodeId node = 0; node < labels.size(); ++node) {
    positive[labels[node]].inner += std::max(0.0, graph.loop(node));
  }
  add_cut_scores(positive, scores);
  add_connectedness(links, graph.layers(), labels, scores);
  scores.frustration = frustration_of(net, positive);
  return scores;
}

}  // namespace

Scores score(const Graph& graph, const Partition& partition, const Model& model, unsigned threads) {
  if (partition.size() != graph.node_count() ||
      std::ranges::find(partition, no_label) != partition.end()) {
    throw UsageError("a partition needs a community for each node of the graph");
  }
  Scores scores;
  with_threads(threads, [&] { scores = score_partition(graph, partition, model); });
  return scores;
}

}  // namespace spinodal
