#pragma once

#include <cstddef>
#include <optional>

#include "io/tables/head.hpp"

namespace spinodal::io {

enum class HeaderEvidence {
  none,
  certain,
  likely,   ///< It is an edge after all if one of its names turns out to be a node.
  doubtful  ///< Likewise; but if none does, the whole table or the user must say.
};

/// The top of an edge table. Rows above the header, or above the body, are titles.
struct TableTop {
  HeaderEvidence evidence = HeaderEvidence::none;
  Row header{};
  Rows body{};
  Rows titles{};
  std::size_t first_line = 1;  ///< Of the rows that may hold edges.
  bool whole_file = false;

  /// Not so for a header that only counts the nodes and edges.
  [[nodiscard]] bool names_columns() const;
  /// That of the header, or else of the first row of the body.
  [[nodiscard]] std::size_t first_row_line() const {
    return header.line != 0 || body.empty() ? header.line : body[0].line;
  }
};

/// Whether the first row is text that is unlike the names below it.
bool may_be_unknown_header(Rows rows);

/// The result points into the head. `has_header` is the word of the user or the format, if given.
TableTop find_header(const TableHead& head, std::optional<bool> has_header,
                     const InputOptions& options);

}  // namespace spinodal::io
