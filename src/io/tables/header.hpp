#pragma once

#include <cstddef>
#include <optional>

#include "io/tables/sample.hpp"

namespace spinodal::io {

enum class HeaderEvidence {
  none,
  certain,
  likely,   ///< It is an edge after all if one of its names turns out to be a node.
  doubtful  ///< Likewise; but if none does, the user must say.
};

/// The top of an edge table. Rows above the header, or above the body, are titles.
struct TableTop {
  HeaderEvidence evidence = HeaderEvidence::none;
  SampleRow header{};
  SampleRows body{};
  std::size_t first_line = 1;  ///< Of the rows that may hold edges.
};

/// The result points into the sample. `has_header` is the user's word, if given.
TableTop find_header(const Sample& sample, std::optional<bool> has_header);

/// Whether most of the column's filled cells are numbers.
bool is_numeric_column(SampleRows rows, std::size_t column);

/// Whether the first column counts upwards, by ones if `without_gaps`.
bool starts_with_row_numbers(SampleRows rows, bool without_gaps);

}  // namespace spinodal::io
