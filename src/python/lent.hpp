// Graphs and labels that Python holds in memory. Nothing here touches a Python object, so all of it
// runs without the interpreter's lock.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "spinodal/input.hpp"

namespace spinodal::python {

/// Views of the caller's arrays. Without names, the nodes are called by their numbers.
struct LentEdges {
  NodeId node_count = 0;
  std::vector<std::string> names{};
  std::span<const NodeId> from{};
  std::span<const NodeId> to{};
  std::span<const double> weights{};
  std::vector<std::uint8_t> sides{};
  bool directed = false;
};

/// Compressed rows, each sorted and without repeats. Names are of the rows and then, if the matrix
/// is bipartite, of the columns.
struct LentMatrix : MatrixView {
  NodeId columns = 0;
  std::vector<std::string> names{};
};

/// Without names, the labels are in the order of the network's nodes.
struct LentLabels {
  std::optional<std::vector<std::string>> names{};
  std::vector<std::optional<int>> sides{};
  std::vector<std::string> labels{};
};

Network network_from(const LentEdges& lent, const InputOptions& options);
Network network_from(const LentMatrix& matrix, const InputOptions& options);
NodeLabels labels_from(const LentLabels& lent, const std::string& source, const Network& network);

}  // namespace spinodal::python
