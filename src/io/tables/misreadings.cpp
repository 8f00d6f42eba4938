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

}  // namespace

void refuse_doubtful_header(const Row& row) {
  fail(row.line, "cannot tell whether {} is a header or an edge; pass --header or --no-header",
       shown(row.cells));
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

void refuse_missing_numbers(const ListedGraph& listed) {
  const TextList& texts = listed.names.texts.texts();
  const auto is_number = [](NameCode name) { return name < NameTable::first_text; };
  if (texts.size() != 1 || !is_missing_number(texts[0]) ||
      std::ranges::none_of(listed.edges.from, is_number))
    return;
  fail(0,
       "{} among numbered nodes marks a missing value, and would be one node; remove those rows, "
       "and list nodes without an edge in a file for --nodes",
       shown(texts[0]));
}

void refuse_kinds_sharing_names(const TableTop& top, ColumnPair ends) {
  const auto [from, to] = ends;
  if (!names_two_kinds(top.header[from], top.header[to])) return;
  const bool may_meet_later =
      !top.whole_file && is_numeric_column(top.body, from) && is_numeric_column(top.body, to);
  if (!may_meet_later && !share_a_name(top.body, ends)) return;
  fail(top.header.line,
       "{} and {} seem to be two kinds of node, which one name could join; keep them apart with "
       "--bipartite, or read them as one kind with --columns FROM,TO[,WEIGHT]",
       shown(top.header[from]), shown(top.header[to]));
}

void refuse_lone_first_row(const TableTop& top, const EdgeList& edges) {
  if (edges.from.empty() || !may_be_unknown_header(top.body)) return;
  const auto is_in_first = [&](NameCode name) {
    return name == edges.from[0] || name == edges.to[0];
  };
  const auto recurs_in = [&](std::span<const NameCode> ends) {
    return std::ranges::any_of(ends.subspan(1), is_in_first);
  };
  if (!recurs_in(edges.from) && !recurs_in(edges.to) && lone_pairs_are_rare(edges, 1))
    refuse_doubtful_header(top.body[0]);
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

void refuse_lopsided_names(Rows rows, const Layout& layout, bool has_weights) {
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
       has_weights && layout.weight ? std::format(",{}", *layout.weight + 1) : "");
}

void refuse_opening_counts(const EdgeList& edges, std::size_t line) {
  if (edges.from.size() < 2) return;
  const NameCode first = edges.from[0];
  const NameCode second = edges.to[0];
  const double third = edges.weights.empty() ? 1 : edges.weights[0];
  const std::size_t others = edges.from.size() - 1;
  const auto refuse_if_within = [&](NameCode nodes) {
    if (nodes >= NameTable::first_text ||
        std::ranges::max(std::span(edges.from).subspan(1)) > nodes ||
        std::ranges::max(std::span(edges.to).subspan(1)) > nodes) {
      return;
    }
    fail(
        line,
        "cannot tell whether this row is an edge or counts {} nodes and their edges; pass --header "
        "or --no-header",
        nodes);
  };
  // As in a sparse matrix.
  if (first == second && third == static_cast<double>(others)) refuse_if_within(first);
  if (third != 1) return;
  const bool is_long = others >= rows_beyond_chance;
  if (second == others && (others > first || is_long)) refuse_if_within(first);
  // Each edge may be listed both ways, and the edges may be counted first.
  if (is_long && 2 * std::size_t{second} == others) refuse_if_within(first);
  if (is_long && first == others && first > second) refuse_if_within(second);
}

}  // namespace spinodal::io
