#include "io/tables/head.hpp"

#include <algorithm>
#include <map>

#include "io/stream/bad_line.hpp"
#include "io/stream/text.hpp"
#include "io/tables/weights.hpp"

namespace spinodal::io {
namespace {

constexpr std::size_t head_rows = 500;

Row comment_above(std::string_view text, std::size_t first_row, char delimiter) {
  std::string comment;
  Row row;
  for (std::size_t line = 1; line < first_row; ++line) {
    const std::string_view next = trimmed(take_line(text));
    if (next.empty() || !is_comment_mark(next[0])) continue;
    comment = std::string(next.substr(1)) + '\n';
    row.line = line;
  }
  RowScanner scanner(whole_rows(comment, delimiter), delimiter);
  if (scanner.next()) row.cells.assign(scanner.fields().begin(), scanner.fields().end());
  row.written_count = row.cells.size();
  return row;
}

TableHead split_with(const TextStream& stream, char delimiter) {
  const bool whole = stream.head_is_whole_file();
  const std::string_view text = whole ? stream.head() : whole_rows(stream.head(), delimiter);
  TableHead head{delimiter, {}, {}, whole};
  std::vector<Row> doubtful;
  try {
    RowScanner row(text, delimiter);
    while (head.rows.size() < head_rows && row.next()) {
      const auto fields = row.fields();
      const bool hashtags = fields.size() > 1 && is_hashtag(fields[0]) && is_hashtag(fields[1]);
      auto& rows = row.may_be_comment() && !hashtags ? doubtful : head.rows;
      if (rows.size() < head_rows)
        rows.push_back({{fields.begin(), fields.end()}, row.line(), row.written_count()});
    }
    if (head.rows.empty()) head.rows = std::move(doubtful);
    if (!head.rows.empty()) head.last_comment = comment_above(text, head.rows[0].line, delimiter);
  } catch (const BadLine&) {
    // The delimiter may be the wrong one. If it is right, reading the rows reports the fault.
    head.whole_file = false;
  }
  head.whole_file &= head.rows.size() < head_rows;
  return head;
}

/// How many rows have the usual count of cells; none if those have a single cell.
std::size_t regular_rows(const TableHead& head) {
  std::map<std::size_t, std::size_t> counts;
  std::size_t most = 0;
  for (const Row& row : head.rows) {
    if (row.cells.size() > 1) most = std::max(most, ++counts[row.cells.size()]);
  }
  return most;
}

bool splits_most_rows(const TableHead& head) {
  const auto split = [](const Row& row) { return row.cells.size() > 1; };
  const auto count = static_cast<std::size_t>(std::ranges::count_if(head.rows, split));
  return count > 0 && 2 * count >= head.rows.size();
}

/// Whether blanks explain rows that the delimiter also splits: "a b 1,5", tabs among spaces, or
/// names in quotes that hold the delimiter.
bool blanks_fit_better(const TableHead& blanks, const TableHead& delimited) {
  const auto only_numbers = [](const Row& row) {
    return row.cells.size() > 1 && std::ranges::all_of(row.cells, [](const std::string& cell) {
             return to_number(cell).has_value();
           });
  };
  const auto commas_in_weights = [](const Row& row) {
    const auto comma =
        std::ranges::find_if(row.cells, [](const std::string& cell) { return cell.contains(','); });
    return comma == row.cells.end() ||
           (comma - row.cells.begin() >= 2 && (looks_numeric(*comma) || comma->starts_with('{')));
  };
  if (blanks.rows.empty()) return false;
  const auto has_quote = [](const Row& row) {
    return std::ranges::any_of(row.cells,
                               [](const std::string& cell) { return cell.contains('"'); });
  };
  const bool even = regular_rows(blanks) == blanks.rows.size();
  if (even && std::ranges::any_of(delimited.rows, has_quote) &&
      std::ranges::none_of(blanks.rows, has_quote))
    return true;
  if (delimited.delimiter == ',') return std::ranges::all_of(blanks.rows, commas_in_weights);
  if (delimited.delimiter != '\t') return false;
  return even && (regular_rows(delimited) < delimited.rows.size() ||
                  std::ranges::all_of(blanks.rows, only_numbers));
}

}  // namespace

std::size_t Row::filled_count() const {
  return cells.size() - static_cast<std::size_t>(std::ranges::count(cells, ""));
}

TableHead split_head(const TextStream& stream) {
  TableHead blanks = split_with(stream, ' ');
  TableHead best;
  for (const char delimiter : {'\t', ';', ',', '|'}) {
    if (!stream.head().contains(delimiter)) continue;
    // Bars are common inside the names of genes and proteins.
    if (delimiter == '|' && splits_most_rows(blanks) && blanks.rows[0].cells.size() > 1) continue;
    TableHead head = split_with(stream, delimiter);
    if (splits_most_rows(head) && regular_rows(head) > regular_rows(best)) {
      best = std::move(head);
    }
  }
  return best.rows.empty() || blanks_fit_better(blanks, best) ? std::move(blanks) : std::move(best);
}

std::size_t usual_width(Rows rows) {
  std::map<std::size_t, std::size_t> counts;
  for (const Row& row : rows) ++counts[row.cells.size()];
  const auto usual = std::ranges::max_element(rows, {}, [&](const Row& row) {
    return row.cells.size() > 1 ? counts[row.cells.size()] : 0;
  });
  return usual == rows.end() ? 0 : usual->cells.size();
}

bool is_hashtag(std::string_view name) {
  return name.size() > 1 && name[0] == '#' && name[1] != '#';
}

}  // namespace spinodal::io
