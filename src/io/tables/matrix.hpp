#pragma once

#include "io/tables/head.hpp"

namespace spinodal::io {

/// Whether the labels of the rows and columns agree. Throws BadLine for a table of bare numbers
/// that could be a matrix as well as a list of edges.
bool shows_a_matrix(const TableHead& head);

struct GridLabels {
  std::size_t first_line = 1;
  bool columns = false;
  bool rows = false;
};

/// `has_header` is the user's word, if given.
GridLabels find_labels(const TableHead& head, std::optional<bool> has_header);

bool is_blank_cell(std::string_view cell);
/// Such as NaN or inf, which may stand on the diagonal for "no loop".
bool is_undefined_cell(std::string_view cell);

}  // namespace spinodal::io
