#include "scores/matrix_cells.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "tasks/random.hpp"

namespace spinodal {

std::vector<NodeId> nodes_with_links(const Graph& graph) {
  std::vector<NodeId> nodes;
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    if (graph.links().degree(node) > 0) nodes.push_back(node);
  }
  return nodes;
}

double fill_among(const Graph& graph, std::span<const NodeId> linked) {
  return static_cast<double>(graph.links().entry_count()) /
         static_cast<double>(linked.size() * (linked.size() - 1));
}

std::vector<NodeId> rows_of_matrix(const Graph& graph) {
  // Rounding, or dropping the negative cells, leaves about half of them.
  constexpr double least_fill = 0.4;
  const Adjacency& links = graph.links();
  const auto differs = [&](double weight) {
    return std::abs(weight) != std::abs(links.weights.front());
  };
  if (graph.kind() != GraphKind::undirected || std::ranges::none_of(links.weights, differs))
    return {};
  std::vector<NodeId> rows = nodes_with_links(graph);
  if (fill_among(graph, rows) < least_fill) return {};
  return rows;
}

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

}  // namespace spinodal
