// The first rows of a table, from which its form is worked out.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "io/stream/text_stream.hpp"

namespace spinodal::io {

using Cells = std::vector<std::string>;

struct Row {
  Cells cells;
  std::size_t line = 0;
  std::size_t written_count = 0;  ///< With the empty cells at the end, which `cells` lacks.

  /// Empty past the end of the row.
  [[nodiscard]] std::string_view operator[](std::size_t column) const {
    return column < cells.size() ? std::string_view(cells[column]) : std::string_view();
  }
  [[nodiscard]] std::size_t filled_count() const;
};

using Rows = std::span<const Row>;

struct TableHead {
  char delimiter = ' ';
  std::vector<Row> rows{};  ///< Without comments and empty rows.
  Row last_comment{};       ///< The one above the first row, split as if it were a header.
  bool whole_file = false;
};

/// Chooses among tabs, semicolons, commas, blanks and bars.
TableHead split_head(const TextStream& stream);

/// The commonest count of cells; the first row's among equals.
std::size_t usual_width(Rows rows);

/// Two hashtags, as in "#ai #ml", are an edge and never a comment.
bool is_hashtag(std::string_view name);

}  // namespace spinodal::io
