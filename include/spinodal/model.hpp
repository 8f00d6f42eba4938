#pragma once

#include <cstddef>
#include <optional>

#include "spinodal/graph.hpp"

namespace spinodal {

/// How much weight is expected between two nodes by chance.
enum class NullModel {
  configuration,  ///< The product of their strengths: minimising H maximises modularity.
  uniform,        ///< The graph's density.
  constant,       ///< 1, so that the resolution is a threshold on density.
};

/// The Hamiltonian's parameters. The graph decides among its signed, directed and bipartite forms.
struct Model {
  NullModel null = NullModel::configuration;
  double resolution = 1;
  double negative_resolution = 1;  ///< For the negative layer of a signed graph.
  /// For a graph with layers: what two coupled copies of a node gain by sharing a community, in
  /// units of edge weight. Infinity gives all copies of a node one community, and adds nothing to
  /// H.
  double coupling = 1;
};

/// Limits on the partitions that a search may return. They combine. With layers, sizes count
/// copies, or nodes if the coupling is infinite.
struct Constraints {
  std::optional<std::size_t> spins{};        ///< At most this many communities.
  std::optional<std::size_t> communities{};  ///< Exactly this many.
  std::optional<std::size_t> min_size{};
  std::optional<std::size_t> max_size{};
  /// Empty, or a label for each node, no_label where it is free. Nodes with the same label end
  /// together, and nodes with different labels apart.
  Partition pins{};
  /// Empty, or a start that the result is never worse than. Nodes with no_label start alone.
  Partition initial{};
};

}  // namespace spinodal
