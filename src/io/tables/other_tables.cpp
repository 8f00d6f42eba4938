#include "io/tables/other_tables.hpp"

#include <algorithm>

#include "io/stream/bad_line.hpp"
#include "io/stream/text.hpp"
#include "io/tables/column_words.hpp"
#include "io/tables/misreadings.hpp"
#include "io/tables/node_tables.hpp"
#include "io/tables/weights.hpp"

namespace spinodal::io {
namespace {

/// Unlike the others in length, and made of counts or of names that no other row has.
bool opens_with_odd_row(Rows rows) {
  if (rows.size() < 3) return false;
  const Row& first = rows[0];
  const auto is_alike = [&](const Row& row) { return row.cells.size() == first.cells.size(); };
  const auto shares_name = [&](const Row& row) {
    return row[0] == first[0] || row[0] == first[1] || row[1] == first[0] || row[1] == first[1];
  };
  return std::ranges::none_of(rows.subspan(1), is_alike) &&
         (std::ranges::all_of(first.cells, looks_numeric) ||
          std::ranges::none_of(rows.subspan(1), shares_name));
}

/// Measurements with four decimals hardly ever meet by chance, but ids such as arXiv's do.
bool holds_ids_with_points(Rows rows, ColumnPair ends) {
  const auto is_precise = [&](const Row& row) {
    const std::string_view cell = row[ends.first];
    return cell.contains('.') && cell.size() - cell.find('.') > 4;
  };
  return std::ranges::all_of(rows, is_precise) && draw_on_same_names(rows, ends);
}

bool holds_whole_coordinates(const TableTop& top, ColumnPair ends) {
  const Rows rows = top.body;
  const auto [from, to] = ends;
  if (!top.names_columns() || !is_numeric_column(rows, from) || !is_numeric_column(rows, to) ||
      std::ranges::any_of(top.header.cells, is_plainly_weight))
    return false;
  // A short list under x and y is as likely a graph that was typed by hand.
  if (lower_case(top.header[from]) == "x" && lower_case(top.header[to]) == "y" &&
      rows.size() >= rows_beyond_chance)
    return true;
  return top.whole_file && rows.size() >= 5 && never_repeats(rows, from) &&
         never_repeats(rows, to) && !share_a_name(rows, ends);
}

}  // namespace

void refuse_points(const TableTop& top, ColumnPair ends) {
  const Rows rows = top.body;
  const auto [from, to] = ends;
  const bool fractional = is_fractional_column(rows, from) || is_fractional_column(rows, to);
  if (fractional ? holds_ids_with_points(rows, ends) : !holds_whole_coordinates(top, ends)) return;
  fail(rows[0].line,
       "{} and {} look like the coordinates of a point, not the names of two nodes; build a graph "
       "of neighbours from the points first, or choose two columns of names with --columns FROM,TO",
       shown(rows[0][from]), shown(rows[0][to]));
}

void refuse_grid_of_numbers(const TableTop& top, std::span<const std::size_t> columns) {
  const auto numeric = [&](std::size_t column) { return is_numeric_column(top.body, column); };
  if (columns.size() < 5 || !std::ranges::all_of(columns.subspan(1, 4), numeric) ||
      weight_rank(top.header[columns[2]]) > 0 ||
      std::ranges::any_of(top.header.cells, is_plainly_weight)) {
    return;
  }
  fail(top.first_row_line(),
       "cannot tell which two of so many columns of numbers hold the nodes; choose them with "
       "--columns FROM,TO[,WEIGHT], or pass --format matrix if each cell is a weight");
}

void refuse_node_table(const TableTop& top) {
  const Rows rows = top.body;
  if (!top.names_columns() || !is_among(bare_word(top.header[0]), node_words) || rows.size() < 2 ||
      !never_repeats(rows, 0)) {
    return;
  }
  const std::string second = bare_word(top.header[1]);
  const bool names_them_again = rows.size() >= 5 && never_repeats(rows, 1) &&
                                !is_numeric_column(rows, 1) && !share_a_name(rows, {0, 1}) &&
                                !share_a_name(rows, {1, 2});
  if (second != "name" && !is_among(second, label_words) && !names_them_again) return;
  fail(top.header.line,
       "{} looks like the header of a table of nodes, not of edges; give the file of edges, or "
       "choose two columns of this one with --columns FROM,TO",
       shown(top.header.cells));
}

void refuse_lists_in_cells(const TableTop& top) {
  if (!has_lists_in_cells(top.body)) return;
  fail(
      top.first_row_line(),
      "the second column seems to list several neighbours in one cell; pass --format adjlist{}, or "
      "take each cell as one name with --columns 1,2",
      top.names_columns() ? " --header" : "");
}

void refuse_other_kinds_of_row(const TableTop& top, char delimiter, const InputOptions& options) {
  const Rows rows = top.body;
  const std::size_t width = usual_width(rows);
  const auto is_unusual = [&](const Row& row) { return row.cells.size() != width; };
  const auto is_long = [](const Row& row) { return row.cells.size() > 3; };
  const auto has_three = [](const Row& row) { return row.cells.size() > 2; };
  const auto holds_counts = [](const Row& row) {
    return std::ranges::all_of(row.cells,
                               [](const std::string& cell) { return to_count(cell).has_value(); });
  };
  const bool ragged = std::ranges::any_of(rows, is_long) && std::ranges::any_of(rows, is_unusual);
  if (!options.format && !options.header && rows.size() > 2 && top.whole_file && ragged &&
      to_count(rows[0][0]) == rows.size() - 1 && std::ranges::all_of(rows, holds_counts)) {
    fail(rows[0].line, "this looks like a METIS file; pass --format metis");
  }
  const bool one_row_a_node = rows.size() > 3 && never_repeats(rows, 0);
  if (!options.format && std::ranges::any_of(rows, has_three) &&
      (may_list_neighbours(rows, top.whole_file) || (ragged && one_row_a_node))) {
    fail(rows[0].line,
         "cannot tell whether each row is an edge, or the names of a node and its neighbours; pass "
         "--format edges or --format adjlist");
  }
  if (!options.header && opens_with_odd_row(rows)) refuse_doubtful_header(rows[0]);
  if (delimiter == ' ' && width > 3 && !is_numeric_column(rows, 2)) {
    fail(rows[0].line,
         "cannot tell which of {} are the two nodes; {}; if each word is a column, choose with "
         "--columns FROM,TO[,WEIGHT]",
         shown(rows[0].cells), advice_on_blanks);
  }
}

}  // namespace spinodal::io
