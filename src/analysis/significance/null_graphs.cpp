#include "analysis/significance/null_graphs.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <ranges>

#include "generate/rewire.hpp"
#include "spinodal/errors.hpp"

namespace spinodal {
namespace {

/// The null for thresholded correlations takes time and memory for every pair of nodes.
constexpr NodeId most_thresholded_nodes = 10'000;

/// Whether the weights come down to zero and stop there.
bool lost_negatives(const Graph& graph) {
  const Adjacency& links = graph.links();
  if (graph.is_signed()) return false;
  const auto nodes = std::views::iota(NodeId{0}, graph.node_count());
  const auto linked = static_cast<std::size_t>(
      std::ranges::count_if(nodes, [&](NodeId node) { return links.degree(node) > 0; }));
  const double largest = std::ranges::max(links.weights);
  return links.entry_count() < linked * (linked - 1) ||
         std::ranges::min(links.weights) < 0.01 * largest;
}

}  // namespace

NullKind choose_null(const Graph& graph, std::optional<bool> correlations) {
  const bool undirected = graph.kind() == GraphKind::undirected;
  const Adjacency& links = graph.kind() == GraphKind::directed ? graph.arcs() : graph.links();
  const bool uneven = std::ranges::any_of(links.weights, [&](double weight) {
    return std::abs(weight) != std::abs(links.weights.front());
  });
  if (correlations == true && !(undirected && uneven)) {
    throw UsageError(
        "correlations need an undirected graph with their values as weights, even after a "
        "threshold");
  }
  if (!uneven) return NullKind::degrees;
  if (!undirected || correlations == false) return NullKind::strengths;
  const bool matrix = is_correlation_matrix(graph);
  if (matrix && !lost_negatives(graph)) return NullKind::correlations;
  if (!matrix && !is_thresholded_correlations(graph)) {
    if (has_dependent_cells(graph)) return NullKind::correlations;
    if (correlations != true) return NullKind::strengths;
  }
  if (graph.node_count() > most_thresholded_nodes) {
    throw UsageError(std::format(
        "thresholded correlations can be tested among at most {} nodes; give the whole matrix, or "
        "say that the weights are no correlations",
        most_thresholded_nodes));
  }
  return NullKind::thresholded_correlations;
}

DrawGraph null_graphs(const Graph& graph, NullKind kind) {
  if (kind == NullKind::correlations) return rotations(graph);
  if (kind == NullKind::thresholded_correlations) return thresholded_noise(graph);
  return std::bind_front(&Rewiring::draw, Rewiring(graph));
}

EdgeList loops_of(const Graph& graph) {
  EdgeList edges{.node_count = graph.node_count()};
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    if (graph.loop(node) != 0) edges.add(node, node, graph.loop(node));
  }
  return edges;
}

}  // namespace spinodal
