#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "io/tables/header.hpp"
#include "spinodal/input.hpp"

namespace spinodal::io {

/// Where the rows of an edge table keep their parts.
struct Layout {
  char delimiter = ' ';
  std::size_t first_line = 1;
  std::size_t fewest_fields = 2;
  std::size_t most_fields = 2;
  std::size_t from = 0;
  std::size_t to = 1;  ///< Equal to `from` when one cell holds both, as in Cytoscape's "a (pp) b".
  std::optional<std::size_t> weight{};
  std::string weight_name{};
  std::string dictionary_key{};     ///< Set when the weight's column holds networkx dictionaries.
  bool weight_may_be_time = false;  ///< Nothing says that the column holds weights.
  bool lenient_weights = false;  ///< Only signs are wanted, so a cell that is no number weighs 1.
  Cells ignored{};               ///< The other columns that hold something.
};

/// Throws BadLine when the choice of columns is in doubt.
Layout choose_layout(const TableTop& top, char delimiter, const InputOptions& options);

}  // namespace spinodal::io
