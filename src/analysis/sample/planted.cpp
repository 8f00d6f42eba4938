#include "analysis/sample/planted.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "multilevel/reduction.hpp"
#include "scores/description.hpp"
#include "tasks/parallel.hpp"

namespace spinodal::sampling {
namespace {

/// Half a typical link is added to each count, so that no rate is 0 (Jeffreys's prior).
constexpr double prior_links = 0.5;
/// Keeps the temperature finite where nothing fits.
constexpr double least_contrast = 1e-3;
constexpr std::size_t nodes_per_task = 1024;

/// Calls visit(node, other, size of the weight) once for each link of that sign.
template <class Visit>
void for_each_link_of_sign(const Adjacency& links, double sign, Visit visit) {
  for (NodeId node = 0; node < links.node_count(); ++node) {
    links.for_each_link(node, [&](NodeId other, double weight) {
      if (node < other && sign * weight > 0) visit(node, other, sign * weight);
    });
  }
}

double expected_inside(const Hamiltonian& null, std::span<const Label> labels) {
  if (null.layer_masses() != nullptr)
    return expected_weight(*null.layer_masses(), null.form(), labels);
  return expected_weight(null.masses(), null.form(), labels);
}

/// The two must be in one layer.
double expected_between(const Hamiltonian& hamiltonian, NodeId node, NodeId other) {
  if (const SparseMasses* masses = hamiltonian.layer_masses()) {
    return masses->of(node).expected_with(hamiltonian.form(), masses->of(other).masses);
  }
  return hamiltonian.form().expected(hamiltonian.mass(node), hamiltonian.mass(other));
}

/// The rate at which a pair is as likely to be inside as between: their logarithmic mean.
double threshold_rate(const Rates& rates) {
  const double gap = std::log(rates.inside / rates.between);
  return std::abs(gap) < least_contrast ? rates.inside : (rates.inside - rates.between) / gap;
}

/// The share of the coupled pairs that are together, on average. It is neither 0 nor 1.
double persistence(const Layers& layers, const Partitions& partitions) {
  double together = 0;
  for (const std::span labels : partitions) together += pairs_together(layers, labels);
  return (together / static_cast<double>(partitions.size()) + prior_links) /
         (coupled_pairs(layers) + 2 * prior_links);
}

/// Of the label of a random node, in nats.
double label_entropy(std::span<const Label> labels) {
  std::vector<double> sizes(label_bound(labels));
  for (const Label label : labels) ++sizes[label];
  double entropy = 0;
  for (const double size : sizes) {
    const double share = size / static_cast<double>(labels.size());
    entropy -= size > 0 ? share * std::log(share) : 0;
  }
  return entropy;
}

}  // namespace

BoltzmannChain Ensemble::chain_from(Labels labels, Label spin_count) const {
  if (spin_of_node.empty()) return {system, std::move(labels), spin_count, prior};
  Labels spins(system.size());
  for (const auto [spin, label] : std::views::zip(spin_of_node, labels)) spins[spin] = label;
  return {system, std::move(spins), spin_count, prior};
}

Labels Ensemble::labels_of(const BoltzmannChain& chain) const {
  return spin_of_node.empty() ? chain.spins() : expand_to_nodes(spin_of_node, chain.spins());
}

PlantedModel::PlantedModel(const Graph& graph, const Model& model)
    : graph_(graph), null_(matching_weight(model.null)), coupling_(model.coupling) {
  for (const double sign : {1.0, -1.0}) {
    double weight = 0;
    double squares = 0;
    for_each_link_of_sign(graph.links(), sign, [&](NodeId, NodeId, double size) {
      weight += size;
      squares += size * size;
    });
    if (!(squares > 0)) continue;
    const Hamiltonian hamiltonian(graph, {null_, sign > 0 ? 1.0 : 0.0, sign > 0 ? 0.0 : 1.0},
                                  with_layers);
    const double alone = expected_inside(hamiltonian, singletons(graph.node_count()));
    const double all = expected_inside(hamiltonian, Labels(graph.node_count(), 0)) - alone;
    signs_.push_back({sign, hamiltonian, weight, squares, alone, weight / all});
  }
}

Rates PlantedModel::fit_rates(const Sign& links, const Partitions& partitions) {
  struct Sums {
    double inner = 0;
    double expected = 0;
    /// Over the links between and inside: weight times the null model's, and that squared.
    std::array<double, 2> products{};
    std::array<double, 2> squares{};
  };
  std::vector<Sums> parts(partitions.size());
  parallel_for(partitions.size(), [&](std::size_t index) {
    const std::span labels = partitions[index];
    Sums sums{.expected =
                  links.scale * (expected_inside(links.null, labels) - links.expected_alone)};
    const auto add = [&](NodeId node, NodeId other, double weight) {
      const std::size_t inside = labels[node] == labels[other] ? 1 : 0;
      const double expected = links.scale * expected_between(links.null, node, other);
      sums.inner += static_cast<double>(inside) * weight;
      sums.products[inside] += weight * expected;
      sums.squares[inside] += expected * expected;
    };
    for_each_link_of_sign(links.null.graph().links(), links.sign, add);
    parts[index] = sums;
  });
  const auto mean = [&](auto field) {
    return std::ranges::fold_left(parts | std::views::transform(field), 0.0, std::plus()) /
           static_cast<double>(parts.size());
  };
  const double prior = prior_links * links.squares / links.weight;
  const double inner = mean(&Sums::inner);
  const double expected = std::clamp(mean(&Sums::expected), 0.0, links.weight);
  Rates rates{.inside = (inner + prior) / (expected + prior),
              .between = (links.weight - inner + prior) / (links.weight - expected + prior),
              .inner_weight = inner,
              .expected_share = expected / links.weight};
  const double products = mean([&](const Sums& sums) {
    return rates.between * sums.products[0] + rates.inside * sums.products[1];
  });
  const double squares = mean([&](const Sums& sums) {
    return rates.between * rates.between * sums.squares[0] +
           rates.inside * rates.inside * sums.squares[1];
  });
  rates.dispersion = Residuals{links.squares, products, squares}.sum() / links.weight;
  return rates;
}

// With one sign, 1 / T = ln(inside / between) / dispersion. Two signs share one temperature, at
// which each counts by its weight.
PlantedModel::Fit PlantedModel::fit(const Partitions& partitions) const {
  Model model{null_};
  double contrast = 0;
  double noise = 0;
  double weight = 0;
  for (const Sign& links : signs_) {
    const Rates rates = fit_rates(links, partitions);
    const double threshold = threshold_rate(rates);
    (links.sign > 0 ? model.resolution : model.negative_resolution) =
        threshold * std::abs(links.scale);
    contrast += links.weight * links.sign * (rates.inside - rates.between);
    noise += links.weight * rates.dispersion * threshold;
    weight += links.weight;
  }
  if (is_dependent_noise_) contrast = 0;
  const double temperature =
      signs_.empty() ? 1 : noise / std::max(contrast, least_contrast * weight);
  const bool fits_coupling = graph_.layers() != nullptr && coupling_ > 0 && !std::isinf(coupling_);
  model.coupling = fits_coupling ? temperature * fit_coupling(partitions) : coupling_;
  return {model, temperature};
}

// A copy keeps the community of the last with some chance, and otherwise takes any other (Pamfil,
// Howison, Lambiotte and Porter 2019). Among unordered layers, all its pairs share those odds.
double PlantedModel::fit_coupling(const Partitions& partitions) const {
  const Layers& layers = *graph_.layers();
  const double kept = persistence(layers, partitions);
  const double others = std::max(1.0, std::exp(label_entropy(partitions[0])) - 1);
  const double sharing =
      layers.ordered() ? 1 : std::max(1.0, 2 * coupled_pairs(layers) / layers.copy_count());
  return std::max(0.0, std::log(kept * others / (1 - kept))) / sharing;
}

double PlantedModel::evidence_in_layers(std::span<const Label> partition) const {
  double gain = 0;
  for (const Sign& links : signs_) {
    const Rates rates = fit_rates(links, {partition});
    gain += (rates.inner_weight * std::log(rates.inside) +
             (links.weight - rates.inner_weight) * std::log(rates.between)) /
            std::max(rates.dispersion, links.squares / links.weight);
  }
  // Each node's first copy is named, and each further one only where it differs.
  const Layers& layers = *graph_.layers();
  const double firsts = blocks_of_nodes(layers).count;
  const double naming = label_entropy(partition);
  const double kept = persistence(layers, {partition});
  const double following = -kept * std::log(kept) + (1 - kept) * (naming - std::log1p(-kept));
  return gain - firsts * naming - (layers.copy_count() - firsts) * std::min(naming, following);
}

Ensemble PlantedModel::posterior(const Partitions& partitions) const {
  const auto [model, temperature] = fit(partitions);
  return {Hamiltonian(graph_, model, with_layers), temperature, BoltzmannChain::Prior::sizes};
}

// Cells that depend on each other also predict each other, so cross-validation would confirm a
// partition of their noise. Only its description can tell.
void PlantedModel::calibrate(std::span<const Label> partition) {
  if (graph_.layers() != nullptr) {
    compresses_ = evidence_in_layers(partition) > 0;
    return;
  }
  const Describer describer(graph_, null_);
  const double dependence = describer.dependence(partition);
  compresses_ = describer.describe(partition).evidence(dependence) > 0;
  is_dependent_noise_ = dependence > 1 && !compresses_;
}

// A link multiplies the odds that its ends are together by its Boltzmann factor. Dividing that out
// of the samples' odds leaves what the rest of the graph says.
std::vector<float> PlantedModel::predictive_gains(const Ensemble& ensemble,
                                                  const Partitions& samples) const {
  const Adjacency& adjacency = graph_.links();
  std::vector<std::uint32_t> together(adjacency.entry_count(), 0);
  parallel_ranges(graph_.node_count(), nodes_per_task, [&](NodeId begin, NodeId end) {
    for (const std::span labels : samples) {
      for (NodeId node = begin; node < end; ++node) {
        for (std::size_t entry = adjacency.offsets[node]; entry < adjacency.offsets[node + 1];
             ++entry) {
          together[entry] += labels[node] == labels[adjacency.targets[entry]] ? 1U : 0U;
        }
      }
    }
  });
  const auto count = static_cast<double>(samples.size());
  std::vector<float> gains;
  for (const Sign& links : signs_) {
    const Rates rates = fit_rates(links, samples);
    const auto rate_at = [&](double share) {
      return std::lerp(rates.between, rates.inside, share);
    };
    for (NodeId node = 0; node < graph_.node_count(); ++node) {
      for (std::size_t entry = adjacency.offsets[node]; entry < adjacency.offsets[node + 1];
           ++entry) {
        const NodeId other = adjacency.targets[entry];
        const double weight = adjacency.weight(entry);
        if (other < node || links.sign * weight < 0) continue;
        const double pull =
            (weight - expected_between(ensemble.hamiltonian, node, other)) / ensemble.temperature;
        const double log_odds =
            std::log((together[entry] + prior_links) / (count - together[entry] + prior_links));
        const double chance = 1 / (1 + std::exp(pull - log_odds));
        gains.push_back(static_cast<float>(
            std::abs(weight) * std::log(rate_at(chance) / rate_at(rates.expected_share))));
      }
    }
  }
  return gains;
}

// If each link of a node stayed inside by itself, with the chance p of its community, the weight
// inside would vary by p (1 - p) times the squared weights. What it varies by beyond that gives the
// correlation between two links of one node, as in a survey of clusters (Kish 1965).
std::vector<double> design_effects(const Adjacency& links, const Partitions& partitions) {
  const NodeId nodes = links.node_count();
  std::vector<double> strengths(nodes, 0.0);
  std::vector<double> squares(nodes, 0.0);
  for_each_link_of_sign(links, 1, [&](NodeId node, NodeId other, double weight) {
    for (const NodeId end : {node, other}) {
      strengths[end] += weight;
      squares[end] += weight * weight;
    }
  });
  double excess = 0;
  double most_excess = 0;
  for (const std::span labels : partitions) {
    std::vector<double> inside(nodes, 0.0);
    for_each_link_of_sign(links, 1, [&](NodeId node, NodeId other, double weight) {
      if (labels[node] != labels[other]) return;
      inside[node] += weight;
      inside[other] += weight;
    });
    const Buffer<double> inner = community_masses(inside, 1, labels, label_bound(labels));
    const Buffer<double> volume = community_masses(strengths, 1, labels, label_bound(labels));
    for (NodeId node = 0; node < nodes; ++node) {
      if (strengths[node] == 0) continue;
      const double share = inner[labels[node]] / volume[labels[node]];
      const double variance = share * (1 - share);
      excess += std::pow(inside[node] - share * strengths[node], 2) - variance * squares[node];
      most_excess += variance * (strengths[node] * strengths[node] - squares[node]);
    }
  }
  const double correlation = most_excess > 0 ? std::clamp(excess / most_excess, 0.0, 1.0) : 0;
  std::vector<double> effects(nodes, 1.0);
  for (NodeId node = 0; node < nodes; ++node) {
    if (squares[node] > 0) {
      effects[node] += correlation * (strengths[node] * strengths[node] / squares[node] - 1);
    }
  }
  return effects;
}

}  // namespace spinodal::sampling
