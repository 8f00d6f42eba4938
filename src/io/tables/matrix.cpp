// Adjacency and correlation matrices as tables, with or without labels.
#include "io/tables/matrix.hpp"

#include <algorithm>
#include <cmath>

#include "io/readers.hpp"
#include "io/stream/bad_line.hpp"
#include "io/stream/text.hpp"
#include "io/tables/column_words.hpp"
#include "io/tables/weights.hpp"
#include "text/numbers.hpp"

namespace spinodal::io {
namespace {

constexpr double blank_cell = std::numeric_limits<double>::quiet_NaN();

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

Grid read_grid(TextStream& stream, const InputOptions& options, InputReport& report) {
  const TableHead head = split_head(stream);
  const GridLabels labels = find_labels(head, options.header);
  Grid grid;
  DecimalMarks marks;
  const std::size_t skipped = for_each_row(stream, head.delimiter, [&](const RowScanner& row) {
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
        } else if (const bool diagonal = !options.bipartite && cells.size() == grid.rows.size();
                   !is_blank_cell(cell) && !(diagonal && is_undefined_cell(cell))) {
          fail(row.line(), "the cell {} is not a finite number", shown(cell));
        }
      }
    }
  });
  report.skipped_rows += skipped;
  marks.check(head.delimiter);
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

/// Allows for the rounding of single precision, at the scale of the cells or of `unit`.
bool nearly_equal(double first, double second, double unit) {
  const bool counts = first == std::floor(first) && second == std::floor(second);
  return std::abs(first - second) <=
         (counts ? 0 : 1e-6) * std::max({std::abs(first), std::abs(second), unit});
}

bool has_correlation_diagonal(const Grid& grid) {
  // Sums in single precision leave errors of this size.
  constexpr double slack = 1e-3;
  bool has_one = false;
  bool has_fraction = false;
  for (std::size_t row = 0; row < grid.rows.size(); ++row) {
    // A constant variable has no correlations, even with itself.
    if (std::isnan(grid.at(row, row))) continue;
    if (std::abs(grid.at(row, row) - 1) > slack) return false;
    has_one = true;
    for (const double cell : grid.rows[row]) {
      if (std::abs(cell) > 1 + slack) return false;
      has_fraction |= cell != 0 && cell != 1 && !std::isnan(cell);
    }
  }
  return has_one && has_fraction;
}

/// Either triangle may be blank. Cells that differ by rounding alone count as equal.
double symmetric_cell(const Grid& grid, std::size_t row, std::size_t column, double unit) {
  const double lower = grid.at(row, column);
  const double upper = grid.at(column, row);
  if (!std::isnan(lower) && !std::isnan(upper) && !nearly_equal(lower, upper, unit)) {
    fail(grid.lines[row],
         "the matrix is not symmetric: row {0}, column {1} holds {2}, but row {1}, "
         "column {0} holds {3}; pass --directed to read it as arcs",
         shown(grid.row_names[row]), shown(grid.row_names[column]), real_text(lower),
         real_text(upper));
  }
  return std::fmax(lower, upper);
}

}  // namespace

ListedGraph read_matrix(TextStream& stream, const InputOptions& options) {
  ListedGraph listed;
  listed.report.format = Format::matrix;
  listed.report.weight = "cells";
  listed.settle_kind(std::nullopt, options);
  Grid grid = read_grid(stream, options, listed.report);
  complete_names(grid, listed.bipartite());
  listed.nodes[0] = distinct_codes(grid.row_names, listed.names);
  if (listed.bipartite()) listed.nodes[1] = distinct_codes(grid.column_names, listed.names);
  const std::vector<NameCode>& columns = listed.nodes[listed.bipartite() ? 1 : 0];

  const bool correlations = !listed.bipartite() && has_correlation_diagonal(grid);
  if (correlations)
    listed.report.notes.emplace_back("the diagonal of a correlation matrix was left out");
  const bool symmetric = listed.edges.kind == GraphKind::undirected;
  for (std::size_t row = 0; row < grid.rows.size(); ++row) {
    for (std::size_t column = 0; column < (symmetric ? row + 1 : columns.size()); ++column) {
      const double cell = symmetric ? symmetric_cell(grid, row, column, correlations ? 1 : 0)
                                    : grid.at(row, column);
      if (cell == 0 || std::isnan(cell) || (correlations && row == column)) continue;
      listed.edges.add(listed.nodes[0][row], columns[column], cell);
    }
  }
  return listed;
}

}  // namespace spinodal::io
