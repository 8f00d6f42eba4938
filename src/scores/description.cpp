#include "scores/description.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <ranges>
#include <utility>

#include "graph/labels.hpp"
#include "graph/row_tasks.hpp"
#include "scores/community_weights.hpp"
#include "spinodal/errors.hpp"
#include "spinodal/resolution.hpp"
#include "tasks/parallel.hpp"
#include "tasks/random.hpp"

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

/// A weight counts by the digits that it has in some unit, so light ones keep their proportions and
/// a few heavy ones cannot outvote all others.
double digits_of(double weight, double unit) {
  return std::copysign(std::log1p(std::abs(weight) / unit), weight);
}

/// The weight that has the mean number of digits, when it is itself the unit. Outliers would set
/// the arithmetic mean, and weights near 0 the geometric one. This lies between the two. Newton's
/// method finds its logarithm, in which the digits are convex.
double typical_of(std::span<const double> weights) {
  constexpr int most_steps = 50;
  constexpr double tolerance = 1e-7;
  // A longer step could underflow where one weight dwarfs all the others.
  constexpr double longest_step = 16;
  if (weights.empty()) return 1;
  double typical =
      std::reduce(weights.begin(), weights.end()) / static_cast<double>(weights.size());
  for (int round = 0; round < most_steps; ++round) {
    double excess = 0;
    double slope = 0;
    for (const double weight : weights) {
      excess += digits_of(weight, typical) - std::numbers::ln2;
      slope += weight / (weight + typical);
    }
    const double step = std::max(excess / slope, -longest_step);
    if (std::abs(step) < tolerance) break;
    typical *= std::exp(step);
  }
  return typical;
}

/// A single heavy edge says that two nodes are close, and nothing of a group. So none counts for
/// more than the second heaviest at one of its ends.
void trim_lone_peaks(EdgeList& edges) {
  std::vector<double> heaviest(edges.node_count);
  std::vector<double> second(edges.node_count);
  for (const auto [from, to, weight] : std::views::zip(edges.from, edges.to, edges.weights)) {
    for (const NodeId end : {from, to}) {
      second[end] = std::max(second[end], std::min(heaviest[end], weight));
      heaviest[end] = std::max(heaviest[end], weight);
    }
  }
  for (auto&& [from, to, weight] : std::views::zip(edges.from, edges.to, edges.weights)) {
    const double limit = std::max(second[from], second[to]);
    if (limit > 0) weight = std::min(weight, limit);
  }
}

/// The edges of one sign, without loops.
Graph compressed_edges(const Graph& graph, double sign) {
  EdgeList edges{graph.node_count(), graph.kind()};
  graph.for_each_edge([&](NodeId from, NodeId to, double weight) {
    if (from != to && sign * weight > 0) edges.add(from, to, sign * weight);
  });
  trim_lone_peaks(edges);
  const double typical = typical_of(edges.weights);
  for (double& weight : edges.weights) weight = digits_of(weight, typical);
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

/// The nodes that have links, if the graph is a table of measurements on their pairs. Otherwise
/// none.
std::vector<NodeId> rows_of_matrix(const Graph& graph) {
  // Rounding, or dropping the negative cells, leaves about half of them.
  constexpr double least_fill = 0.4;
  const Adjacency& links = graph.links();
  const auto differs = [&](double weight) {
    return std::abs(weight) != std::abs(links.weights.front());
  };
  if (graph.kind() != GraphKind::undirected || std::ranges::none_of(links.weights, differs))
    return {};
  std::vector<NodeId> rows;
  for (NodeId node = 0; node < links.node_count(); ++node) {
    if (links.degree(node) > 0) rows.push_back(node);
  }
  const auto cells = static_cast<double>(rows.size() * (rows.size() - 1));
  if (static_cast<double>(links.entry_count()) < least_fill * cells) return {};
  return rows;
}

/// Calls visit(row, column, weight) for each cell off the diagonal, even one that has no link.
template <class Visit>
void for_each_cell(const Adjacency& links, std::span<const NodeId> rows, Visit visit) {
  std::vector<double> cells(links.node_count());
  for (std::size_t row = 0; row < rows.size(); ++row) {
    links.for_each_link(rows[row], [&](NodeId other, double weight) { cells[other] = weight; });
    for (std::size_t column = 0; column < rows.size(); ++column) {
      if (column != row) visit(row, column, std::exchange(cells[rows[column]], 0));
    }
  }
}

/// In a signed matrix, unrelated pairs scatter around 0. A rate for each sign would make much of
/// slight shifts in that scatter, so all cells count up from the lowest instead. Most may be
/// scatter, so the unit is the largest cell of the median row.
Graph raised_cells(const Adjacency& links, std::span<const NodeId> rows) {
  std::vector<double> largest(rows.size());
  for_each_cell(links, rows, [&](std::size_t row, std::size_t, double weight) {
    largest[row] = std::max(largest[row], std::abs(weight));
  });
  std::ranges::sort(largest);
  const double unit = largest[rows.size() / 2];
  const double lowest = digits_of(std::ranges::min(links.weights), unit);
  EdgeList edges{links.node_count()};
  for_each_cell(links, rows, [&](std::size_t row, std::size_t column, double weight) {
    const double height = digits_of(weight, unit) - lowest;
    if (row < column && height > 0) edges.add(rows[row], rows[column], height);
  });
  return Graph(std::move(edges));
}

/// The square of a symmetric matrix's largest eigenvalue, by power iteration.
double squared_spectral_radius(std::span<const float> cells, std::size_t size) {
  constexpr int rounds = 40;
  Random random(size);
  std::vector<double> direction(size);
  for (double& value : direction) value = random.uniform() - 0.5;
  std::vector<double> image(size);
  double squares = 0;
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t row = 0; row < size; ++row)
      image[row] =
          std::transform_reduce(direction.begin(), direction.end(), &cells[row * size], 0.0);
    squares = std::transform_reduce(image.begin(), image.end(), image.begin(), 0.0);
    if (squares == 0) break;
    for (std::size_t row = 0; row < size; ++row) direction[row] = image[row] / std::sqrt(squares);
  }
  return squares;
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
  const Label count = label_bound(labels);
  const std::vector<CommunityWeight> weights = community_weights(graph->links(), labels, count);
  const std::vector<double> expected = expected_in_each(null, labels, count);
  const auto rate = [](double observed, double mean) { return mean > 0 ? observed / mean : 0; };
  std::vector<double> rates;
  double between = 0;
  for (Label community = 0; community < count; ++community) {
    const auto [inner, cut] = weights[community];
    rates.push_back(rate(inner, scale * expected[community]));
    between += cut / 2;
  }
  rates.push_back(rate(between, weight - scale * std::reduce(expected.begin(), expected.end())));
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
