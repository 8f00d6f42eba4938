#include "io/tables/misreadings.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cmath>
#include <format>

#include "io/stream/bad_line.hpp"
#include "io/stream/text.hpp"
#include "io/tables/column_words.hpp"
#include "io/tables/weights.hpp"
#include "text/numbers.hpp"

namespace spinodal::io {
namespace {

bool opens_bracket_only(std::string_view name) {
  return name.find_first_of("([{") == 0 && name.find_first_of(")]}") == std::string_view::npos;
}

/// pandas writes 2.0 in a column of integers that once had a gap.
bool differ_by_decimal_point(std::string_view plain, std::string_view pointed) {
  return to_count(plain) && pointed.ends_with(".0") && to_number(pointed);
}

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

}  // namespace

void refuse_doubtful_header(const Row& row) {
  fail(row.line, "cannot tell whether {} is a header or an edge; pass --header or --no-header",
       shown(row.cells));
}

void refuse_points(const TableTop& top, ColumnPair ends) {
  const Rows rows = top.body;
  const auto [from, to] = ends;
  Cells names;
  for (const Row& row : rows)
    names.append_range(Cells{std::string(row[from]), std::string(row[to])});
  std::ranges::sort(names);
  const bool never_recur = top.names_columns() && top.whole_file && rows.size() >= 5 &&
                           is_numeric_column(rows, from) && is_numeric_column(rows, to) &&
                           std::ranges::adjacent_find(names) == names.end();
  if (!never_recur && !is_fractional_column(rows, from) && !is_fractional_column(rows, to)) return;
  fail(rows[0].line,
       "{} and {} look like the coordinates of a point, not the names of two nodes; build a graph "
       "of neighbours from the points first, or choose two columns of names with --columns FROM,TO",
       shown(rows[0][from]), shown(rows[0][to]));
}

void refuse_grid_of_numbers(const TableTop& top, std::span<const std::size_t> columns) {
  const auto numeric = [&](std::size_t column) { return is_numeric_column(top.body, column); };
  if (columns.size() < 5 || !std::ranges::all_of(columns.subspan(1, 4), numeric) ||
      std::ranges::any_of(top.header.cells, weight_rank)) {
    return;
  }
  fail(top.first_row_line(),
       "cannot tell which two of so many columns of numbers hold the nodes; choose them with "
       "--columns FROM,TO[,WEIGHT], or pass --format matrix if each cell is a weight");
}

void refuse_hard_spaces(const TextTable& names) {
  for (std::size_t index = 0; index < names.texts().size(); ++index) {
    const std::string_view name = names.texts()[index];
    if (!name.contains(hard_space)) continue;
    const std::string plain = boost::replace_all_copy(std::string(name), hard_space, " ");
    if (names.find(plain) != no_node)
      fail(0, "the name {} also occurs with a no-break space; spell it one way", shown(plain));
  }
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
  if (!options.format && !options.header && rows.size() > 2 && top.whole_file &&
      to_count(rows[0][0]) == rows.size() - 1 && std::ranges::all_of(rows, holds_counts) &&
      std::ranges::any_of(rows, is_long) && std::ranges::any_of(rows, is_unusual)) {
    fail(rows[0].line, "this looks like a METIS file; pass --format metis");
  }
  const bool ragged = std::ranges::any_of(rows, is_long) && std::ranges::any_of(rows, is_unusual);
  const bool one_row_a_node = rows.size() > 3 && distinct_count(rows, 0) == rows.size();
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

void refuse_split_thousands(const TableTop& top, char delimiter, std::size_t weight) {
  const auto is_split = [&](const Row& row) {
    const std::string_view rest = row[weight + 1].substr(0, row[weight + 1].find('.'));
    return row[weight].size() <= 4 && !row[weight].contains('.') && looks_numeric(row[weight]) &&
           rest.size() == 3 && to_count(rest);
  };
  const auto example = std::ranges::find_if(top.body, is_split);
  if (delimiter != ',' || example == top.body.end()) return;
  if (std::ranges::any_of(
          top.body, [&](const Row& row) { return !row[weight + 1].empty() && !is_split(row); }))
    return;
  fail(example->line,
       "{},{} may be one weight with a thousands separator, since no header names a column for the "
       "second part; remove the separators, or name every column",
       (*example)[weight], (*example)[weight + 1]);
}

void refuse_respelled_numbers(const ListedGraph& listed) {
  const TextList& texts = listed.names.texts.texts();
  std::vector<std::string_view> spellings;
  Cells plain;
  for (std::size_t index = 0; index < texts.size(); ++index) {
    const std::string_view name = texts[index];
    const std::optional<double> number = to_number(name);
    // Among words, 1.0 may well be a version and 2E1 an enzyme.
    if (!number) return;
    if (!(name.contains('+') || name.ends_with(".0")) || *number != std::floor(*number)) continue;
    if (real_text(*number) == name) continue;
    spellings.push_back(name);
    plain.push_back(real_text(*number));
  }
  const std::vector<bool> used =
      listed.in_use(std::vector<std::string_view>(plain.begin(), plain.end()));
  const auto first = static_cast<std::size_t>(std::ranges::find(used, true) - used.begin());
  if (first == used.size()) return;
  fail(0,
       "the names {} and {} are one number, and would be two nodes; write the ids as integers "
       "throughout",
       shown(spellings[first]), shown(plain[first]));
}

void refuse_footer(const EdgeList& edges, std::size_t line) {
  const NameCode name = edges.from.back();
  if (edges.from.size() < 3 || std::ranges::count(edges.from, name) > 1 ||
      std::ranges::contains(edges.to, name)) {
    return;
  }
  fail(line,
       "cannot tell whether the last row, which alone has no weight, is an edge; give it a weight, "
       "or remove it");
}

void refuse_lopsided_names(Rows rows, const Layout& layout) {
  const auto lopsided = [&](const Row& row) {
    const std::string_view from = row[layout.from];
    const std::string_view to = row[layout.to];
    return opens_bracket_only(from) || from.ends_with(':') || to.ends_with(';') ||
           to.ends_with(',') || differ_by_decimal_point(from, to) ||
           differ_by_decimal_point(to, from);
  };
  // The last row of a list may lack its comma.
  if (rows.size() < 2 || layout.from == layout.to ||
      !std::ranges::all_of(rows.first(std::max<std::size_t>(2, rows.size() - 1)), lopsided)) {
    return;
  }
  fail(rows[0].line,
       "the two columns spell names differently, as in {} and {}; remove the stray marks, or "
       "keep them with --columns {},{}{}",
       shown(rows[0][layout.from]), shown(rows[0][layout.to]), layout.from + 1, layout.to + 1,
       layout.weight ? std::format(",{}", *layout.weight + 1) : "");
}

void refuse_opening_counts(const EdgeList& edges, std::size_t line) {
  if (edges.from.size() < 2) return;
  const NameCode nodes = edges.from[0];
  const auto within_count = [&](std::span<const NameCode> ends) {
    return std::ranges::max(ends.subspan(1)) <= nodes;
  };
  // "nodes edges", or "nodes nodes edges" as in a sparse matrix.
  const double third = edges.weights.empty() ? 1 : edges.weights[0];
  const std::size_t others = edges.from.size() - 1;
  const bool counts = third == 1 ? edges.to[0] == others && others > nodes
                                 : edges.to[0] == nodes && third == static_cast<double>(others);
  if (counts && nodes < NameTable::first_text && within_count(edges.from) &&
      within_count(edges.to)) {
    fail(line,
         "cannot tell whether this row is an edge or counts {} nodes and {} edges; pass --header "
         "or --no-header",
         nodes, others);
  }
}

}  // namespace spinodal::io
