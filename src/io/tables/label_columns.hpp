// Which columns of a table hold the nodes and their labels.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/tables/head.hpp"

namespace spinodal::io {

struct LabelColumns {
  std::size_t first_line = 1;
  std::size_t width = 2;
  std::size_t node = 0;
  std::size_t label = 1;
  std::optional<std::size_t> side{};
  std::optional<std::size_t> layer{};
  std::string guessed{};  ///< The name of the column of labels, if it is a guess.
};

/// Throws BadLine.
LabelColumns label_columns(const TableHead& head, const Network& network,
                           const LabelOptions& options);

/// Sets `label` to one of the `candidates`, which are places among the names and in the rows.
/// Throws BadLine.
void choose_labels(const Cells& names, Rows rows, std::vector<std::size_t> candidates,
                   const LabelOptions& options, LabelColumns& columns);

}  // namespace spinodal::io
