// The first rows of a table, from which its form is worked out.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "io/stream/text_stream.hpp"

namespace spinodal::io {

using Cells = std::vector<std::string>;

struct SampleRow {
  Cells cells;
  std::size_t line = 0;

  /// Empty past the end of the row.
  [[nodiscard]] std::string_view operator[](std::size_t column) const {
    return column < cells.size() ? std::string_view(cells[column]) : std::string_view();
  }
  [[nodiscard]] std::size_t filled_count() const;
};

using SampleRows = std::span<const SampleRow>;

struct Sample {
  char delimiter = ' ';
  std::vector<SampleRow> rows;  ///< Without comments and empty rows.
  SampleRow last_comment;       ///< The one above the first row, split as if it were a header.
  bool whole_file = false;
};

/// Chooses among tabs, semicolons, commas, blanks and bars.
Sample take_sample(const TextStream& stream);

/// The commonest count of cells; the first row's among equals.
std::size_t usual_width(SampleRows rows);

/// Two hashtags, as in "#ai #ml", are an edge and never a comment.
bool is_hashtag(std::string_view name);

}  // namespace spinodal::io
