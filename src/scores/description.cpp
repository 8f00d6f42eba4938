#include "scores/description.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "graph/labels.hpp"
#include "graph/row_tasks.hpp"
#include "scores/community_weights.hpp"
#include "spinodal/errors.hpp"
#include "spinodal/resolution.hpp"
#include "tasks/parallel.hpp"

namespace spinodal {
namespace {

double log2_factorial(double count) {
  int sign = 0;  // std::lgamma writes it to a global, which threads would race for.
  return ::lgamma_r(count + 1, &sign) / std::numbers::ln2;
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

/// The edges of one sign, without loops. A weight counts by the digits that it has in units of the
/// mean, so light ones keep their proportions and a few heavy ones cannot outvote all others.
Graph compressed_edges(const Graph& graph, double sign) {
  EdgeList edges{graph.node_count(), graph.kind()};
  graph.for_each_edge([&](NodeId from, NodeId to, double weight) {
    if (from != to && sign * weight > 0) edges.add(from, to, sign * weight);
  });
  const double mean = std::reduce(edges.weights.begin(), edges.weights.end()) /
                      static_cast<double>(std::max(edges.weights.size(), 1UZ));
  for (double& weight : edges.weights) weight = std::log1p(weight / mean);
  if (graph.kind() == GraphKind::bipartite) {
    for (NodeId node = 0; node < graph.node_count(); ++node)
      edges.sides.push_back(static_cast<std::uint8_t>(graph.side(node)));
  }
  return Graph(std::move(edges));
}

bool needs_compressing(const Graph& graph) {
  const Adjacency& edges = graph.kind() == GraphKind::directed ? graph.arcs() : graph.links();
  return edges.weighted() || graph.is_signed() || graph.loop_weight() != 0;
}

/// The share of the links that lie in a triangle, less that of a random graph with those degrees.
double excess_triangle_share(const Adjacency& links) {
  const auto ends = static_cast<double>(links.entry_count());
  const auto others = [&](NodeId node) { return static_cast<double>(links.degree(node)) - 1; };
  double wedges = 0;
  for (NodeId node = 0; node < links.node_count(); ++node)
    wedges += (others(node) + 1) * others(node);
  PerThread<std::vector<NodeId>> scratch;
  const auto count = [&](NodeId begin, NodeId end) {
    std::vector<NodeId>& marked_by = scratch.local(links.node_count(), no_node);
    double excess = 0;
    for (NodeId node = begin; node < end; ++node) {
      for (const NodeId other : links.neighbours(node)) marked_by[other] = node;
      for (const NodeId other : links.neighbours(node)) {
        // From the end of higher degree, so that the shorter row is searched.
        if (std::pair(links.degree(other), other) > std::pair(links.degree(node), node)) continue;
        excess += std::ranges::any_of(links.neighbours(other),
                                      [&](NodeId third) { return marked_by[third] == node; });
        excess += std::expm1(-others(node) * others(other) * wedges / (ends * ends));
      }
    }
    return excess;
  };
  return std::max(0.0, 2 * parallel_sum(links.node_count(), rows_per_task(links), count) / ends);
}

/// Friends of friends meet with or without communities, so a link that closes a triangle is no new
/// evidence of one (Peixoto, "Disentangling homophily, community structure and triadic closure in
/// networks", 2022). It takes a link for each node to connect a graph, and those close nothing.
/// Returns the number of links over that of the links that count.
double closure_effect(const Adjacency& links) {
  const double count = static_cast<double>(links.entry_count()) / 2;
  double connecting = 0;
  for (NodeId node = 0; node < links.node_count(); ++node) connecting += links.degree(node) > 0;
  if (count <= connecting) return 1;
  return count / std::lerp(count, connecting, excess_triangle_share(links));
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
  add_sign(1, std::make_shared<Graph>(compressed_edges(graph, 1)), null, weights);
  if (graph.is_signed())
    add_sign(-1, std::make_shared<Graph>(compressed_edges(graph, -1)), null, weights);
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
      const double expected =
          part.scale * hamiltonian.form().expected(hamiltonian.mass(node), hamiltonian.mass(other));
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
Description Describer::SignedEdges::describe_rate(double observed, double expected,
                                                  double reach) const {
  const double gain =
      observed > 0 && expected > 0 ? observed / unit * std::log2(observed / expected) : 0;
  return {std::log2(1 + reach / unit / design_effect) / 2, gain / design_effect, gain};
}

Description Describer::SignedEdges::describe(std::span<const Label> labels, Label count) const {
  const std::vector<CommunityWeight> weights = community_weights(graph->links(), labels, count);
  const std::vector<double> expected = expected_in_each(null, labels, count);
  Description description;
  double between = 0;
  double expected_between = weight;
  for (Label community = 0; community < count; ++community) {
    const auto [inner, cut] = weights[community];
    description += describe_rate(inner, scale * expected[community], inner + cut / 2);
    between += cut / 2;
    expected_between -= scale * expected[community];
  }
  description += describe_rate(between, expected_between, weight);
  return description;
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
  const auto weights = community_weights(links, labels, count);
  const auto expected = expected_in_each(null, labels, count);
  const auto masses = community_masses(null.masses(), width, labels, count);
  const auto piece_weights = community_weights(links, pieces.labels, pieces.count);
  const auto piece_expected = expected_in_each(null, pieces.labels, pieces.count);
  const auto piece_masses = community_masses(null.masses(), width, pieces.labels, pieces.count);
  std::vector<double> to_rest(pieces.count);
  double between = 0;
  for (NodeId node = 0; node < labels.size(); ++node) {
    links.for_each_link(node, [&](NodeId other, double link) {
      if (labels[other] != labels[node]) {
        between += link / 2;
      } else if (pieces.labels[other] != pieces.labels[node]) {
        to_rest[pieces.labels[node]] += link;
      }
    });
  }
  const double expected_between = weight - scale * std::reduce(expected.begin(), expected.end());
  for (Label piece = 0; piece < pieces.count; ++piece) {
    const Label parent = parents[piece];
    const double* mass = &piece_masses[piece * width];
    const double expected_to_rest = scale * (null.form().expected(mass, &masses[parent * width]) -
                                             null.form().expected(mass, mass));
    const auto [inner, cut] = weights[parent];
    const auto [piece_inner, piece_cut] = piece_weights[piece];
    const double reach = inner + cut / 2;
    const double piece_reach = piece_inner + piece_cut / 2;
    Description together = describe_rate(inner, scale * expected[parent], reach);
    together += describe_rate(between, expected_between, weight);
    Description apart = describe_rate(piece_inner, scale * piece_expected[piece], piece_reach);
    apart += describe_rate(inner - piece_inner - to_rest[piece],
                           scale * (expected[parent] - piece_expected[piece]) - expected_to_rest,
                           reach - piece_reach);
    apart += describe_rate(between + to_rest[piece], expected_between + expected_to_rest, weight);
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
