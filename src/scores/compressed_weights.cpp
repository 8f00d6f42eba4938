#include "scores/compressed_weights.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <ranges>

#include "scores/matrix_cells.hpp"
#include "scores/second_heaviest.hpp"

namespace spinodal {
namespace {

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

/// No edge counts for more than the second heaviest at one of its ends.
void trim_lone_peaks(EdgeList& edges) {
  std::vector<SecondHeaviest> second(edges.node_count);
  for (const auto [from, to, weight] : std::views::zip(edges.from, edges.to, edges.weights)) {
    second[from].add(weight);
    second[to].add(weight);
  }
  for (auto&& [from, to, weight] : std::views::zip(edges.from, edges.to, edges.weights)) {
    const double limit = std::max(second[from].weight(), second[to].weight());
    if (limit > 0) weight = std::min(weight, limit);
  }
}

}  // namespace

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

}  // namespace spinodal
