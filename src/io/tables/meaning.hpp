// Which columns of an edge table are the ends, the weight and the direction. A guess needs
// evidence; where two readings are plausible, the table is refused with the option that settles it.
// docs/input.md states the rules in the order in which they are applied here.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "io/tables/header.hpp"
#include "spinodal/input.hpp"

namespace spinodal::io {

/// Where the rows of an edge table keep their parts. `to` equals `from` when one cell holds both,
/// as in Cytoscape's "a (pp) b".
struct Layout : TableMeaning {
  char delimiter = ' ';
  std::size_t first_line = 1;
  std::size_t fewest_fields = 2;
  std::size_t most_fields = 2;
  bool has_header = false;
  bool third_is_text = false;  ///< In every row of the head, so no stray part of a name.
  std::string weight_name{};
  std::string layer_name{};
  std::string dictionary_key{};  ///< Set when the weight's column holds networkx dictionaries.
  /// The other columns, each with its name.
  std::vector<std::pair<std::size_t, std::string>> others{};

  /// Doubts that only the whole table can settle.
  bool weight_may_be_time = false;
  bool weight_may_be_end = false;
};

/// Whether a table is to be read as a matrix. Throws BadLine if it could be either.
bool holds_matrix(const TableHead& head, const InputOptions& options);

/// Throws BadLine when the choice of columns is in doubt.
Layout choose_layout(const TableTop& top, char delimiter, const InputOptions& options);

/// Settles the remaining doubts, given the edges as listed. Throws BadLine, or drops weights that
/// are times if the options want none. A doubt that is too slight to refuse is added to `notes`.
void confirm_layout(const Layout& layout, const TableTop& top, const InputOptions& options,
                    EdgeList& edges, std::vector<std::string>& notes);

}  // namespace spinodal::io
