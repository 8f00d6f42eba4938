// Adjacency and correlation matrices as tables, with or without labels.
#include "io/tables/matrix.hpp"

#include <algorithm>
#include <cmath>

#include "io/readers.hpp"
#include "io/stream/bad_line.hpp"
#include "io/stream/text.hpp"
#include "io/tables/column_words.hpp"
#include "io/tables/header.hpp"
#include "io/tables/weights.hpp"
#include "text/numbers.hpp"

namespace spinodal::io {
namespace {

constexpr double blank_cell = std::numeric_limits<double>::quiet_NaN();

bool is_blank_cell(std::string_view cell) {
  return cell.empty() || is_among(cell, "NA -");
}

SampleRows rows_below_titles(const Sample& sample) {
  const auto is_title = [](const SampleRow& row) {
    return row.filled_count() == 1 && !looks_numeric(row.cells.back());
  };
  return {std::ranges::find_if_not(sample.rows, is_title), sample.rows.end()};
}

/// Whether the first row, less a corner cell if it has one, lists the labels of the other rows.
bool labels_agree(SampleRows rows, std::size_t corner, bool whole_file) {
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
  const std::size_t widest =
      std::ranges::max(rows.subspan(1), {}, &SampleRow::filled_count).cells.size();
  return (corner == 1 || widest > count) && is_numeric_column(rows.subspan(1), 1);
}

/// Numbers alone: a square, perhaps below the numbers of its columns, or too few kinds for nodes.
bool is_wide_grid(SampleRows rows, std::size_t width, bool whole_file) {
  const auto numeric = [](const SampleRow& row) {
    return std::ranges::all_of(row.cells, looks_numeric);
  };
  const auto binary = [](const SampleRow& row) {
    return to_weight(row[0]) <= 1 && to_weight(row[1]) <= 1;
  };
  const bool square = rows.size() <= width + 1 && (rows.size() >= width || !whole_file);
  return std::ranges::all_of(rows, numeric) &&
         (square || (rows.size() > 2 && std::ranges::all_of(rows.subspan(1), binary)));
}

/// An empty corner, labels above and beside, and numbers within.
bool is_cross_table(SampleRows rows) {
  if (rows.size() < 3 || !rows[0][0].empty() || find_end_columns(rows[0].cells)) return false;
  return std::ranges::all_of(rows.subspan(1), [](const SampleRow& row) {
    return !row[0].empty() && !looks_numeric(row[0]) &&
           std::all_of(row.cells.begin() + 1, row.cells.end(), [](const std::string& cell) {
             return is_blank_cell(cell) || looks_numeric(cell);
           });
  });
}

bool is_bare_matrix(SampleRows rows, bool whole_file) {
  const std::size_t width = usual_width(rows);
  if (width > 4) return is_wide_grid(rows, width, whole_file);
  if (width < 3 || (whole_file ? rows.size() != width : rows.size() > width)) return false;
  bool symmetric = true;
  bool even_diagonal = true;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (!std::ranges::all_of(rows[row].cells, looks_numeric)) return false;
    even_diagonal &= rows[row][row] == rows[0][0];
    for (std::size_t column = 0; column < row; ++column)
      symmetric &= rows[row][column] == rows[column][row];
  }
  return even_diagonal && (symmetric || to_weight(rows[0][0]) == 0);
}

/// The cells as read. Rows may be short, as those of a triangle are.
struct Grid {
  Cells row_names;
  Cells column_names;
  std::vector<std::vector<double>> rows;
  std::vector<std::size_t> lines;
  std::vector<std::size_t> written_counts;  ///< With the empty cells at the end of each row.

  [[nodiscard]] double at(std::size_t row, std::size_t column) const {
    return column < rows[row].size() ? rows[row][column] : blank_cell;
  }
};

struct GridLabels {
  std::size_t first_line = 1;
  bool columns = false;
  bool rows = false;
};

GridLabels find_labels(const Sample& sample, std::optional<bool> has_header) {
  const SampleRows rows = rows_below_titles(sample);
  if (rows.empty()) return {};
  const auto is_text = [](std::string_view cell) {
    return !is_blank_cell(cell) && !looks_numeric(cell);
  };
  const bool agree =
      labels_agree(rows, 0, sample.whole_file) || labels_agree(rows, 1, sample.whole_file);
  const bool text_on_top = std::any_of(rows[0].cells.begin() + 1, rows[0].cells.end(), is_text);
  const bool empty_corner =
      rows[0][0].empty() && rows.size() > 1 && !rows[1][0].empty() && !rows[1][1].empty();
  const bool columns = has_header.value_or(agree || text_on_top || empty_corner);
  const SampleRows body = rows.subspan(columns ? 1 : 0);
  const bool text_at_left =
      std::ranges::any_of(body, [&](const SampleRow& row) { return is_text(row[0]); });
  return {rows[0].line, columns, text_at_left || (columns && (agree || empty_corner))};
}

Grid read_grid(TextStream& stream, const InputOptions& options, InputReport& report) {
  const Sample sample = take_sample(stream);
  const GridLabels labels = find_labels(sample, options.header);
  Grid grid;
  DecimalMarks marks;
  const std::size_t skipped = for_each_row(stream, sample.delimiter, [&](const RowScanner& row) {
    const auto fields = row.fields();
    if (row.line() < labels.first_line) {
      ++report.skipped_rows;
    } else if (labels.columns && row.line() == labels.first_line) {
      grid.column_names.assign(fields.begin(), fields.end());
    } else {
      if (labels.rows) grid.row_names.emplace_back(fields[0]);
      grid.lines.push_back(row.line());
      grid.written_counts.push_back(row.written_count() - (labels.rows ? 1 : 0));
      std::vector<double>& cells = grid.rows.emplace_back();
      cells.reserve(fields.size());
      for (const std::string_view cell : fields.subspan(labels.rows ? 1 : 0)) {
        cells.push_back(to_weight(cell).value_or(blank_cell));
        if (!std::isnan(cells.back())) {
          marks.see(cell, row.line());
        } else if (!is_blank_cell(cell)) {
          fail(row.line(), "the cell {} is not a finite number", shown(cell));
        }
      }
    }
  });
  report.skipped_rows += skipped;
  marks.check(sample.delimiter);
  return grid;
}

/// Gives every row and column a name, and refuses a grid of the wrong shape.
void complete_names(Grid& grid, bool bipartite) {
  std::size_t width = 0;
  for (const auto& row : grid.rows) width = std::max(width, row.size());
  Cells& columns = grid.column_names;
  const std::size_t unlabelled_width = bipartite ? width : std::max(width, grid.rows.size());
  if (!grid.row_names.empty() && !columns.empty() &&
      (columns[0].empty() || columns.size() > unlabelled_width)) {
    columns.erase(columns.begin());
  }
  const std::size_t count = columns.empty() ? unlabelled_width : columns.size();
  const bool triangle =
      !bipartite && !grid.rows.empty() && grid.rows[0].size() <= 1 && width + 1 >= count;
  for (std::size_t row = 0; row < grid.rows.size(); ++row) {
    const std::size_t size = grid.rows[row].size();
    const std::size_t least = triangle ? row : count - (!bipartite && row + 1 == count ? 1 : 0);
    if (size > count || grid.written_counts[row] < least)
      fail(grid.lines[row], "expected {} cells, found {}", count, size);
  }
  if (!bipartite && count != grid.rows.size()) {
    fail(0,
         "the matrix has {} rows and {} columns; if they are two kinds of node, pass --bipartite",
         grid.rows.size(), count);
  }
  const auto number = [](Cells& names, std::size_t size) {
    while (names.size() < size) names.push_back(std::to_string(names.size()));
  };
  if (!bipartite && grid.row_names.empty()) grid.row_names = columns;
  number(grid.row_names, grid.rows.size());
  if (!bipartite && columns.empty()) columns = grid.row_names;
  number(columns, count);
  for (std::size_t row = 0; row < grid.rows.size() && !bipartite; ++row) {
    if (!bare_word(columns[row]).ends_with(bare_word(grid.row_names[row]))) {
      fail(grid.lines[row],
           "row {} is {} but column {} is {}; put them in one order, or pass --bipartite", row + 1,
           shown(grid.row_names[row]), row + 1, shown(columns[row]));
    }
  }
}

std::vector<NameCode> distinct_codes(const Cells& names, NameTable& table) {
  std::vector<NameCode> codes;
  TextTable seen;
  for (const std::string& name : names) {
    if (name.empty()) fail(0, "a row or column of the matrix has no label");
    if (seen.add(name) != codes.size()) fail(0, "the matrix has the label {} twice", shown(name));
    codes.push_back(table.code(name));
  }
  return codes;
}

bool nearly_equal(double first, double second) {
  return std::abs(first - second) <= 1e-9 * std::max(std::abs(first), std::abs(second));
}

bool has_correlation_diagonal(const Grid& grid) {
  bool has_one = false;
  bool has_fraction = false;
  for (std::size_t row = 0; row < grid.rows.size(); ++row) {
    // A constant variable has no correlations, even with itself.
    if (std::isnan(grid.at(row, row))) continue;
    if (!nearly_equal(grid.at(row, row), 1)) return false;
    has_one = true;
    for (const double cell : grid.rows[row]) {
      if (std::abs(cell) > 1 && !nearly_equal(std::abs(cell), 1)) return false;
      has_fraction |= cell != 0 && cell != 1 && !std::isnan(cell);
    }
  }
  return has_one && has_fraction;
}

/// Either triangle may be blank. Cells that differ by rounding alone count as equal.
double symmetric_cell(const Grid& grid, std::size_t row, std::size_t column) {
  const double lower = grid.at(row, column);
  const double upper = grid.at(column, row);
  if (!std::isnan(lower) && !std::isnan(upper) && !nearly_equal(lower, upper)) {
    fail(grid.lines[row],
         "the matrix is not symmetric: row {0}, column {1} holds {2}, but row {1}, "
         "column {0} holds {3}; pass --directed to read it as arcs",
         shown(grid.row_names[row]), shown(grid.row_names[column]), real_text(lower),
         real_text(upper));
  }
  return std::fmax(lower, upper);
}

}  // namespace

bool shows_a_matrix(const Sample& sample) {
  const SampleRows rows = rows_below_titles(sample);
  if (labels_agree(rows, 0, sample.whole_file) || labels_agree(rows, 1, sample.whole_file))
    return true;
  if (is_bare_matrix(rows, sample.whole_file) || is_cross_table(rows)) {
    fail(rows[0].line, "this looks like a matrix; pass --format matrix, or else --format edges");
  }
  return false;
}

Draft read_matrix(TextStream& stream, const InputOptions& options) {
  Draft draft;
  draft.report.format = Format::matrix;
  draft.report.weight = "cells";
  draft.settle_kind(std::nullopt, options);
  Grid grid = read_grid(stream, options, draft.report);
  complete_names(grid, draft.bipartite());
  draft.nodes[0] = distinct_codes(grid.row_names, draft.names);
  if (draft.bipartite()) draft.nodes[1] = distinct_codes(grid.column_names, draft.names);
  const std::vector<NameCode>& columns = draft.nodes[draft.bipartite() ? 1 : 0];

  const bool correlations = !draft.bipartite() && has_correlation_diagonal(grid);
  if (correlations)
    draft.report.notes.emplace_back("the diagonal of a correlation matrix was left out");
  const bool symmetric = draft.edges.kind == GraphKind::undirected;
  for (std::size_t row = 0; row < grid.rows.size(); ++row) {
    for (std::size_t column = 0; column < (symmetric ? row + 1 : columns.size()); ++column) {
      const double cell = symmetric ? symmetric_cell(grid, row, column) : grid.at(row, column);
      if (cell == 0 || std::isnan(cell) || (correlations && row == column)) continue;
      draft.edges.add(draft.nodes[0][row], columns[column], cell);
    }
  }
  return draft;
}

}  // namespace spinodal::io
