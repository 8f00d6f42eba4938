// Slow and plain: these share no code with the search for cuts.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <vector>

#include "spinodal/cheeger.hpp"
#include "support/graphs.hpp"

namespace spinodal::test {

inline constexpr double no_cut = std::numeric_limits<double>::infinity();

inline std::vector<double> plain_masses(const Graph& graph, CutMeasure by) {
  std::vector<double> masses(graph.node_count(), by == CutMeasure::volume ? 0 : 1);
  if (by != CutMeasure::volume) return masses;
  graph.for_each_edge([&](NodeId from, NodeId to, double weight) {
    masses[from] += weight;
    masses[to] += weight;
  });
  return masses;
}

/// no_cut when a side is empty or holds too little.
inline double value_of_cut(const Graph& graph, const Partition& sides, CutMeasure by,
                           double share) {
  const std::vector<double> masses = plain_masses(graph, by);
  std::array<double, 2> held{};
  for (NodeId node = 0; node < graph.node_count(); ++node) held[sides[node]] += masses[node];
  const double smaller = std::min(held[0], held[1]);
  const bool one_side = std::ranges::min(sides) == std::ranges::max(sides);
  if (one_side || smaller < share * (held[0] + held[1]) * (1 - 1e-12)) return no_cut;
  double cut = 0;
  graph.for_each_edge(
      [&](NodeId from, NodeId to, double weight) { cut += sides[from] == sides[to] ? 0 : weight; });
  return cut == 0 ? 0 : cut / (by == CutMeasure::pairs ? held[0] * held[1] : smaller);
}

inline Partition sides_of_bits(NodeId nodes, unsigned bits) {
  Partition sides(nodes);
  for (NodeId node = 0; node < nodes; ++node) sides[node] = bits >> node & 1U;
  return sides;
}

inline double least_cut_value(const Graph& graph, CutMeasure by, double share = 0) {
  double least = no_cut;
  for (unsigned bits = 1; bits < 1U << (graph.node_count() - 1); ++bits) {
    least =
        std::min(least, value_of_cut(graph, sides_of_bits(graph.node_count(), bits), by, share));
  }
  return least;
}

/// Whether the second eigenvalue of L x = λ M x is above `shift`. Then, and only then, L - shift M
/// has a Cholesky factor once a term of rank one has lifted the first.
inline bool second_eigenvalue_exceeds(const Graph& graph, CutMeasure by, double shift) {
  const std::vector<double> masses = plain_masses(graph, by);
  const std::size_t size = masses.size();
  double total = 0;
  for (const double mass : masses) total += mass;
  std::vector<std::vector<double>> matrix(size, std::vector<double>(size));
  for (std::size_t row = 0; row < size; ++row) {
    for (std::size_t column = 0; column < size; ++column) {
      matrix[row][column] = 2 * shift * masses[row] * masses[column] / total;
    }
    matrix[row][row] -= shift * masses[row];
  }
  graph.for_each_edge([&](NodeId from, NodeId to, double weight) {
    if (from == to) return;
    matrix[from][from] += weight;
    matrix[to][to] += weight;
    matrix[from][to] -= weight;
    matrix[to][from] -= weight;
  });
  for (std::size_t pivot = 0; pivot < size; ++pivot) {
    if (matrix[pivot][pivot] <= 0) return false;
    for (std::size_t row = pivot + 1; row < size; ++row) {
      const double factor = matrix[row][pivot] / matrix[pivot][pivot];
      for (std::size_t column = pivot + 1; column < size; ++column) {
        matrix[row][column] -= factor * matrix[pivot][column];
      }
    }
  }
  return true;
}

/// A random tree and further random edges, with weights over that many powers of ten.
inline Graph tree_with_chords(NodeId nodes, NodeId chords, double decades, Random& random) {
  EdgeList edges{.node_count = nodes};
  const auto weight = [&] { return std::pow(10, decades * random.uniform()); };
  for (NodeId node = 1; node < nodes; ++node) {
    const NodeId parent = random.below(node);
    edges.add(parent, node, weight());
  }
  for (NodeId chord = 0; chord < chords; ++chord) {
    const std::array ends{random.below(nodes), random.below(nodes)};
    edges.add(ends[0], ends[1], weight());
  }
  return Graph(std::move(edges));
}

inline Graph lattice_graph(NodeId rows, NodeId columns) {
  EdgeList edges{.node_count = rows * columns};
  for (NodeId node = 0; node < edges.node_count; ++node) {
    if (node % columns > 0) edges.add(node - 1, node);
    if (node >= columns) edges.add(node - columns, node);
  }
  return Graph(std::move(edges));
}

}  // namespace spinodal::test
