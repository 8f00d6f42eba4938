// Graphs and labels that a caller holds in memory, and lends to a command through its Context.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "spinodal/input.hpp"

namespace spinodal {

/// A value, as text, for each node or each edge that has one.
struct LentAttribute {
  std::string name;
  bool is_text = false;  ///< Even if all its values look like numbers.
  std::vector<std::optional<std::string>> values{};
};

/// Views of the caller's arrays. Without names, the nodes are called by their numbers.
struct LentEdges {
  using AttributeSource = std::function<std::vector<LentAttribute>()>;

  NodeId node_count = 0;
  std::vector<std::string> names{};
  std::span<const NodeId> from{};
  std::span<const NodeId> to{};
  std::span<const double> weights{};
  std::vector<std::uint8_t> sides{};
  bool directed = false;
  std::string weight_name{};
  std::vector<std::string> notes{};  ///< What the caller assumed in finding the edges.
  /// Called only if the options keep attributes.
  AttributeSource node_attributes{};
  AttributeSource edge_attributes{};
  std::optional<EdgeLayers> layers{};
};

/// Compressed rows, each sorted and without repeats. Names are of the rows and then, if the matrix
/// is bipartite, of the columns.
struct LentMatrix : MatrixView {
  NodeId columns = 0;
  std::vector<std::string> names{};
};

struct LentLabels {
  enum class Keys {
    names,
    none,        ///< A bare list, which suits only nodes that are numbered from 0 or 1.
    row_numbers  ///< 0, 1, 2 and so on, which may be names or mere positions.
  };
  Keys keys = Keys::names;
  std::vector<std::string> names{};
  std::vector<std::optional<int>> sides{};
  std::vector<std::string> labels{};  ///< An empty one is none.
  /// Empty if each label is for all copies of its node; otherwise the layer of each.
  std::vector<std::string> layers{};
};

Network network_from(const LentEdges& lent, const InputOptions& options);
Network network_from(const LentMatrix& matrix, const InputOptions& options);
/// As make_network, but no names stand for the nodes' numbers.
Network named_network(std::span<const std::string> names, EdgeList edges,
                      const InputOptions& options, const std::optional<EdgeLayers>& layers = {});

/// Throws InputError, blaming `source`, where it is in doubt which label is whose.
NodeLabels labels_from(const LentLabels& lent, const std::string& source, const Network& network);

}  // namespace spinodal
