#include "scores/description.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <ranges>
#include <utility>

#include "graph/labels.hpp"
#include "scores/community_weights.hpp"
#include "scores/compressed_weights.hpp"
#include "scores/log_factorial.hpp"
#include "scores/matrix_cells.hpp"
#include "scores/triadic_closure.hpp"
#include "spinodal/errors.hpp"
#include "spinodal/resolution.hpp"

namespace spinodal {
namespace {

double log2_factorial(double count) {
  return ln_factorial(count) / std::numbers::ln2;
}

/// The bits for the sizes of that many groups, and for an order of the nodes that fills them one
/// after another. The order of the groups is not written. Nor is that within each, which refunds
/// the factorial of its size.
double naming_cost(double nodes, double groups) {
  return log2_factorial(nodes - 1) - log2_factorial(groups - 1) - log2_factorial(nodes - groups) +
         log2_factorial(nodes) - log2_factorial(groups);
}

void operator+=(Description& sum, const Description& part) {
  sum = {sum.cost + part.cost, sum.gain + part.gain, sum.full_gain + part.full_gain};
}

/// The weight that the null model expects between distinct nodes of each community.
std::vector<double> expected_in_each(const Hamiltonian& null, std::span<const Label> labels,
                                     Label count) {
  const NullForm& form = null.form();
  const Buffer<double> masses = community_masses(null.masses(), form.width(), labels, count);
  std::vector<double> expected(count);
  for (Label community = 0; community < count; ++community) {
    const double* mass = &masses[community * form.width()];
    expected[community] = form.expected(mass, mass) / 2;
  }
  for (NodeId node = 0; node < labels.size(); ++node)
    expected[labels[node]] -= form.expected(null.mass(node), null.mass(node)) / 2;
  return expected;
}

}  // namespace

Describer::Describer(const Graph& graph, NullModel null, Weights weights)
    : is_signed_(graph.is_signed()) {
  if (weights == Weights::counts || !needs_compressing(graph)) {
    add_sign(1, {std::shared_ptr<void>(), &graph}, null, weights);
    return;
  }
  matrix_rows_ = rows_of_matrix(graph);
  if (is_signed_ && !matrix_rows_.empty()) {
    is_signed_ = false;
    add_sign(1, std::make_shared<Graph>(raised_cells(graph.links(), matrix_rows_)), null, weights);
    return;
  }
  add_sign(1, std::make_shared<Graph>(compressed_edges(graph, 1)), null, weights);
  if (is_signed_) add_sign(-1, std::make_shared<Graph>(compressed_edges(graph, -1)), null, weights);
}

void Describer::add_sign(double sign, std::shared_ptr<const Graph> graph, NullModel null,
                         Weights weights) {
  const Adjacency& links = graph->links();
  if (links.entry_count() == 0) return;
  const Hamiltonian hamiltonian(*graph, Model{matching_weight(null)});
  SignedEdges& part = signs_.emplace_back(sign, std::move(graph), hamiltonian, net_weight(links));
  part.scale = part.weight / expected_in_each(hamiltonian, Labels(links.node_count(), 0), 1)[0];
  double length = 0;
  Residuals residuals;
  for (NodeId node = 0; node < links.node_count(); ++node) {
    links.for_each_link(node, [&](NodeId other, double weight) {
      if (other < node) return;
      const double expected = part.expected_at(node, other);
      if (expected > 0) length += weight * std::log2(part.weight / expected);
      residuals.squares += weight * weight;
      residuals.products += weight * expected;
      residuals.expected_squares += expected * expected;
    });
  }
  if (weights == Weights::measurements) {
    // In a full matrix a pair that lacks one sign has the other. Crediting each sign with the pairs
    // that it lacks would count them twice.
    const double spread = is_signed_ ? residuals.squares : residuals.sum();
    part.unit = spread / part.weight;
    if (part.graph->kind() != GraphKind::bipartite) part.design_effect = closure_effect(links);
  }
  plain_length_ += length / part.unit / part.design_effect;
}

Description Describer::describe(std::span<const Label> labels) const {
  const Label count = label_bound(labels);
  std::vector<NodeId> sizes = linked_sizes(labels, count);
  std::erase(sizes, 0);
  if (sizes.size() <= 1) return {};
  Description description{.cost = naming_cost(std::reduce(sizes.begin(), sizes.end()),
                                              static_cast<double>(sizes.size()))};
  for (const NodeId size : sizes) description.cost -= log2_factorial(size);
  for (const SignedEdges& part : signs_) description += part.describe(labels, count);
  return description;
}

// A rate is given as precisely as the observations tell it, in half their logarithm (Rissanen
// 1978).
Description Describer::SignedEdges::describe_rate(const RateWeights& weights) const {
  const auto [observed, expected, reach] = weights;
  const double gain =
      observed > 0 && expected > 0 ? observed / unit * std::log2(observed / expected) : 0;
  return {std::log2(1 + reach / unit / design_effect) / 2, gain / design_effect, gain};
}

std::vector<Describer::RateWeights> Describer::SignedEdges::rate_weights(
    std::span<const Label> labels, Label count) const {
  const std::vector<CommunityWeight> weights = community_weights(graph->links(), labels, count);
  const std::vector<double> expected = expected_in_each(null, labels, count);
  std::vector<RateWeights> all;
  all.reserve(std::size_t{count} + 1);
  RateWeights between{0, weight, weight};
  for (Label community = 0; community < count; ++community) {
    const auto [inner, cut] = weights[community];
    all.push_back({inner, scale * expected[community], inner + cut / 2});
    between.observed += cut / 2;
    between.expected -= all.back().expected;
  }
  all.push_back(between);
  return all;
}

Description Describer::SignedEdges::describe(std::span<const Label> labels, Label count) const {
  Description description;
  for (const RateWeights& weights : rate_weights(labels, count))
    description += describe_rate(weights);
  return description;
}

// Independent cells of variance v have eigenvalues up to 2 sqrt(n v) (Wigner), and what a search
// gains in noise grows with the square of that. Cells that come from the same observations reach
// further (Marchenko and Pastur). How far shows in what the partition leaves unexplained.
double Describer::dependence(std::span<const Label> labels) const {
  const std::size_t size = matrix_rows_.size();
  if (size == 0 || signs_.empty()) return 1;
  const SignedEdges& part = signs_.front();
  const std::vector<double> rates = part.rates(labels);
  std::vector<float> residuals(size * size);
  double squares = 0;
  double unexplained = 0;
  const auto add_cell = [&](std::size_t row, std::size_t column, double weight) {
    const NodeId node = matrix_rows_[row];
    const NodeId other = matrix_rows_[column];
    const double expected = part.expected_at(node, other);
    if (expected <= 0) return;
    const double rate = labels[node] == labels[other] ? rates[labels[node]] : rates.back();
    const double residual = (weight - rate * expected) / std::sqrt(expected);
    residuals[row * size + column] = static_cast<float>(residual);
    unexplained += residual * residual;
    squares += (weight - expected) * (weight - expected) / expected;
  };
  for_each_cell(part.graph->links(), matrix_rows_, add_cell);
  // Real groups inflate the whole variance, and a search in noise deflates what is left of it.
  const double independent = 4 * std::sqrt(squares * unexplained) / static_cast<double>(size);
  return independent > 0 ? std::max(1.0, squared_spectral_radius(residuals, size) / independent)
                         : 1;
}

double Describer::SignedEdges::expected_at(NodeId node, NodeId other) const {
  return scale * null.form().expected(null.mass(node), null.mass(other));
}

std::vector<double> Describer::SignedEdges::rates(std::span<const Label> labels) const {
  std::vector<double> rates;
  for (const RateWeights& each : rate_weights(labels, label_bound(labels)))
    rates.push_back(each.expected > 0 ? each.observed / each.expected : 0);
  return rates;
}

std::vector<double> Describer::savings_apart(std::span<const Label> labels,
                                             const Pieces& pieces) const {
  const std::vector<NodeId> sizes = linked_sizes(labels, label_bound(labels));
  const std::vector<NodeId> piece_sizes = linked_sizes(pieces.labels, pieces.count);
  Labels parents(pieces.count);
  for (NodeId node = 0; node < labels.size(); ++node) parents[pieces.labels[node]] = labels[node];
  std::vector<double> savings(pieces.count);
  for (const SignedEdges& part : signs_) part.add_savings_apart(labels, pieces, parents, savings);
  const double nodes = std::reduce(sizes.begin(), sizes.end());
  const auto groups = static_cast<double>(std::ranges::count_if(sizes, std::identity()));
  for (Label piece = 0; piece < pieces.count; ++piece) {
    const NodeId part = piece_sizes[piece];
    const NodeId whole = sizes[parents[piece]];
    if (part == 0 || part == whole) {
      savings[piece] = 0;
      continue;
    }
    savings[piece] += naming_cost(nodes, groups) - naming_cost(nodes, groups + 1) +
                      log2_factorial(part) + log2_factorial(whole - part) - log2_factorial(whole);
  }
  return savings;
}

void Describer::SignedEdges::add_savings_apart(std::span<const Label> labels, const Pieces& pieces,
                                               std::span<const Label> parents,
                                               std::span<double> savings) const {
  const Adjacency& links = graph->links();
  const Label count = label_bound(labels);
  const std::size_t width = null.form().width();
  const std::vector<RateWeights> weights = rate_weights(labels, count);
  const auto masses = community_masses(null.masses(), width, labels, count);
  const std::vector<RateWeights> piece_weights = rate_weights(pieces.labels, pieces.count);
  const auto piece_masses = community_masses(null.masses(), width, pieces.labels, pieces.count);
  std::vector<double> to_rest(pieces.count);
  for (NodeId node = 0; node < labels.size(); ++node) {
    links.for_each_link(node, [&](NodeId other, double link) {
      if (labels[other] == labels[node] && pieces.labels[other] != pieces.labels[node])
        to_rest[pieces.labels[node]] += link;
    });
  }
  const RateWeights& between = weights.back();
  for (Label piece = 0; piece < pieces.count; ++piece) {
    const Label parent = parents[piece];
    const double* mass = &piece_masses[piece * width];
    const double expected_to_rest = scale * (null.form().expected(mass, &masses[parent * width]) -
                                             null.form().expected(mass, mass));
    const RateWeights& whole = weights[parent];
    const RateWeights& part = piece_weights[piece];
    Description together = describe_rate(whole);
    together += describe_rate(between);
    Description apart = describe_rate(part);
    apart += describe_rate({whole.observed - part.observed - to_rest[piece],
                            whole.expected - part.expected - expected_to_rest,
                            whole.reach - part.reach});
    apart += describe_rate(
        {between.observed + to_rest[piece], between.expected + expected_to_rest, between.reach});
    savings[piece] += apart.saving() - together.saving();
  }
}

std::vector<NodeId> Describer::linked_sizes(std::span<const Label> labels, Label count) const {
  std::vector<NodeId> sizes(count);
  for (NodeId node = 0; node < labels.size(); ++node) {
    const auto links_it = [&](const SignedEdges& part) {
      return part.graph->links().degree(node) > 0;
    };
    if (std::ranges::any_of(signs_, links_it)) ++sizes[labels[node]];
  }
  return sizes;
}

double description_length(const Graph& graph, const Partition& partition, NullModel null) {
  if (partition.size() != graph.node_count() || std::ranges::contains(partition, no_label))
    throw UsageError("the partition must have one label for each node");
  const Describer describer(graph, null);
  return describer.length(describer.describe(number_by_size(partition)));
}

}  // namespace spinodal
