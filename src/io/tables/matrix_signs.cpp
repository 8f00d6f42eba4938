// Whether a table is a matrix, and where its labels are.
#include <algorithm>

#include "io/stream/bad_line.hpp"
#include "io/stream/text.hpp"
#include "io/tables/column_words.hpp"
#include "io/tables/evidence.hpp"
#include "io/tables/matrix.hpp"
#include "io/tables/weights.hpp"

namespace spinodal::io {
namespace {

bool is_matrix_entry(std::string_view cell) {
  return looks_numeric(cell) || (!cell.empty() && is_undefined_cell(cell));
}

Rows rows_below_titles(const TableHead& head) {
  const auto is_title = [](const Row& row) {
    return row.filled_count() == 1 && !looks_numeric(row.cells.back());
  };
  return {std::ranges::find_if_not(head.rows, is_title), head.rows.end()};
}

/// Whether the first row, less a corner cell if it has one, lists the labels of the other rows.
bool labels_agree(Rows rows, std::size_t corner, bool whole_file) {
  if (rows.size() < 3 || (corner == 1 && looks_numeric(rows[0][0]))) return false;
  const std::size_t count = rows[0].cells.size() - corner;
  if (whole_file ? rows.size() != count + 1 : rows.size() > count + 1) return false;
  // R puts an X before a column name that is no identifier, and points for its punctuation.
  const auto heads_row = [&](std::size_t row) {
    const std::string heading = bare_word(rows[0][row - 1 + corner]);
    return heading == bare_word(rows[row][0]) || heading == "x" + bare_word(rows[row][0]);
  };
  for (std::size_t row = 1; row < rows.size(); ++row) {
    if (!heads_row(row)) return false;
  }
  const std::size_t widest = std::ranges::max(rows.subspan(1), {}, &Row::filled_count).cells.size();
  return (corner == 1 || widest > count) &&
         (is_numeric_column(rows.subspan(1), 1) || is_numeric_column(rows.subspan(2), 1));
}

/// Numbers alone: a square, perhaps below the numbers of its columns, or too few kinds for nodes.
bool is_wide_grid(Rows rows, std::size_t width, bool whole_file) {
  const auto numeric = [](const Row& row) {
    return std::ranges::all_of(row.cells, is_matrix_entry);
  };
  const auto binary = [](const Row& row) {
    return to_weight(row[0]) <= 1 && to_weight(row[1]) <= 1;
  };
  const bool square = rows.size() <= width + 1 && (rows.size() >= width || !whole_file);
  return std::ranges::all_of(rows, numeric) &&
         (square || (rows.size() > 2 && std::ranges::all_of(rows.subspan(1), binary)));
}

/// Labels above and beside, and numbers within. Below a named corner, it takes three columns of
/// counts beside labels that never repeat.
bool is_cross_table(Rows rows) {
  if (rows.size() < 3 || find_end_columns(rows[0].cells)) return false;
  const Cells& header = rows[0].cells;
  const Rows body = rows.subspan(1);
  if (!header[0].empty() && (header.size() < 4 || std::ranges::any_of(header, looks_numeric) ||
                             std::ranges::any_of(header, weight_rank) ||
                             is_fractional_column(body, 1) || !never_repeats(body, 0))) {
    return false;
  }
  return std::ranges::all_of(body, [](const Row& row) {
    return !row[0].empty() && !looks_numeric(row[0]) &&
           std::all_of(row.cells.begin() + 1, row.cells.end(), [](const std::string& cell) {
             return is_blank_cell(cell) || is_matrix_entry(cell);
           });
  });
}

bool is_bare_matrix(Rows rows, bool whole_file) {
  const std::size_t width = usual_width(rows);
  if (width > 4) return is_wide_grid(rows, width, whole_file);
  if (width < 3 || (whole_file ? rows.size() != width : rows.size() > width)) return false;
  bool symmetric = true;
  bool even_diagonal = true;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (!std::ranges::all_of(rows[row].cells, is_matrix_entry)) return false;
    even_diagonal &= rows[row][row] == rows[0][0];
    for (std::size_t column = 0; column < row; ++column)
      symmetric &= rows[row][column] == rows[column][row];
  }
  return even_diagonal && (symmetric || to_weight(rows[0][0]) == 0);
}

/// A matrix that was saved without the labels of its rows.
bool is_square_below_labels(Rows rows, bool whole_file) {
  if (rows.size() < 2 || rows[0].cells.size() != usual_width(rows) ||
      std::ranges::any_of(rows[0].cells, is_plainly_weight))
    return false;
  const std::optional<EndColumns> ends = find_end_columns(rows[0].cells);
  const bool square = rows.size() == rows[0].cells.size() + 1 || !whole_file;
  return square && !(ends && ends->known) && is_bare_matrix(rows.subspan(1), whole_file);
}

}  // namespace

bool is_blank_cell(std::string_view cell) {
  return cell.empty() || is_among(cell, "NA -");
}

bool is_undefined_cell(std::string_view cell) {
  return is_missing_number(cell) || is_among(lower_case(cell), "inf -inf +inf infinity");
}

GridLabels find_labels(const TableHead& head, std::optional<bool> has_header) {
  const Rows rows = rows_below_titles(head);
  if (rows.empty()) return {};
  const auto is_text = [](std::string_view cell) {
    return !is_blank_cell(cell) && !is_undefined_cell(cell) && !looks_numeric(cell);
  };
  const bool agree =
      labels_agree(rows, 0, head.whole_file) || labels_agree(rows, 1, head.whole_file);
  const bool text_on_top = std::any_of(rows[0].cells.begin() + 1, rows[0].cells.end(), is_text);
  const bool empty_corner =
      rows[0][0].empty() && rows.size() > 1 && !rows[1][0].empty() && !rows[1][1].empty();
  const bool columns = has_header.value_or(agree || text_on_top || empty_corner);
  const Rows body = rows.subspan(columns ? 1 : 0);
  const bool text_at_left =
      std::ranges::any_of(body, [&](const Row& row) { return is_text(row[0]); });
  return {rows[0].line, columns, text_at_left || (columns && (agree || empty_corner))};
}

bool shows_a_matrix(const TableHead& head) {
  const Rows rows = rows_below_titles(head);
  if (labels_agree(rows, 0, head.whole_file) || labels_agree(rows, 1, head.whole_file)) return true;
  if (is_bare_matrix(rows, head.whole_file) || is_square_below_labels(rows, head.whole_file))
    fail(rows[0].line, "this looks like a matrix; pass --format matrix, or else --format edges");
  if (is_cross_table(rows)) {
    fail(rows[0].line,
         "this looks like a matrix between two kinds of node; pass --format matrix --bipartite, or "
         "else --format edges; if each row is a point, build a graph of neighbours from the points "
         "first");
  }
  return false;
}

}  // namespace spinodal::io
