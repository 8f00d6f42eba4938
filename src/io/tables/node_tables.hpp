#pragma once

#include <optional>
#include <span>
#include <string>

#include "spinodal/input.hpp"

namespace spinodal::io {

/// What a header may call the column of nodes.
inline constexpr std::string_view node_words = "node nodeid vertex id name nodename";
/// Likewise for the labels, with the plainest word first.
inline constexpr std::string_view label_words =
    "community cluster group membership partition modularityclass module class block label truth";

/// Throws BadLine unless the cell is 0 or 1.
int side_on_line(std::string_view cell, std::size_t line);

/// A row of a table of labels. An empty label is none.
struct LabelledNode {
  std::string name;
  std::optional<int> side;
  std::string label;
  std::string layer{};  ///< Empty for all copies of the node.
};

/// What read_labels makes of a file with these rows. Throws InputError, which blames `source`.
NodeLabels collect_labels(const std::string& source, std::span<const LabelledNode> rows,
                          const Network& network);

}  // namespace spinodal::io
