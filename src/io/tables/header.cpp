#include "io/tables/header.hpp"

#include <algorithm>

#include "io/stream/text.hpp"
#include "io/tables/column_words.hpp"
#include "io/tables/evidence.hpp"
#include "io/tables/node_tables.hpp"
#include "io/tables/weights.hpp"

namespace spinodal::io {
namespace {

constexpr std::size_t most_title_rows = 30;

/// Whether a name of the row is a node in other rows. A repeat of the whole row does not count.
bool recurs_as_node(const Row& row, EndColumns ends, Rows others) {
  const auto is_end = [&](std::string_view name) {
    return !name.empty() && (name == row[ends.from] || name == row[ends.to]);
  };
  return std::ranges::any_of(others, [&](const Row& other) {
    return other.cells != row.cells && (is_end(other[ends.from]) || is_end(other[ends.to]));
  });
}

/// Whether other nodes are named like this one: n7 after n1.
bool has_namesakes(std::string_view name, std::size_t column, Rows body) {
  const std::string_view stem = name.substr(0, name.size() - 1);
  return std::ranges::any_of(body, [&](const Row& row) {
    const std::string_view other = row[column];
    if (other == name || other.size() <= stem.size() || !other.starts_with(stem)) return false;
    const bool numbered = to_count(other.substr(stem.size())).has_value();
    return is_digit(name.back()) ? numbered : !numbered && other.size() == name.size();
  });
}

bool is_text_above_numbers(const Row& row, Rows body) {
  if (std::ranges::any_of(row.cells, looks_numeric)) return false;
  for (std::size_t column = 0; column < row.cells.size(); ++column) {
    const auto holds_text = [&](const Row& other) {
      return other.cells != row.cells && !looks_numeric(other[column]);
    };
    // Nodes may be a mixture of numbers and words, and a weight may be a bad one.
    if (column < 2 ? std::ranges::any_of(body, holds_text)
                   : is_among(bare_word(row[column]), "nan inf na null")) {
      continue;
    }
    if (!row[column].empty() && is_numeric_column(body, column)) return true;
  }
  return false;
}

/// pandas numbers the columns that have no name.
bool counts_columns(const Row& row, std::size_t first) {
  for (std::size_t column = first; column < row.cells.size(); ++column) {
    if (to_count(row[column]) != column - first) return false;
  }
  return row.cells.size() >= first + 2;
}

HeaderEvidence header_evidence(Rows rows) {
  using enum HeaderEvidence;
  const Row& row = rows[0];
  const Rows body = rows.subspan(1);
  if (row.filled_count() < 2) return none;
  if (row[0].empty() && starts_with_row_numbers(body, false)) return certain;
  const std::optional<EndColumns> ends = find_end_columns(row.cells);
  const bool names_weight = row.cells.size() > 2 && std::ranges::any_of(row.cells, weight_rank);
  if (ends && ends->known && names_weight) return certain;
  if (recurs_as_node(row, ends.value_or(EndColumns{}), body)) return none;
  if (is_text_above_numbers(row, body)) return likely;
  if (counts_columns(row, 0) && !body.empty() && !is_numeric_column(body, 0)) return doubtful;
  if (row.cells.size() == 3 && looks_numeric(row[2])) return none;
  if (find_column(row.cells, "interaction") && find_column(row.cells, "name sharedname"))
    return certain;
  if (is_among(bare_word(row[0]), node_words) && is_among(bare_word(row[1]), "label name"))
    return likely;
  if (!ends || has_namesakes(row[ends->from], ends->from, body)) return none;
  if (ends->known) return likely;
  return body.empty() ? none : doubtful;
}

/// A row of known column words, below rows that share no name with the rest.
std::optional<std::size_t> header_below_titles(Rows rows) {
  for (std::size_t index = 1; index < std::min(rows.size(), most_title_rows); ++index) {
    const auto ends = find_end_columns(rows[index].cells);
    if (!ends || !ends->known || header_evidence(rows.subspan(index)) == HeaderEvidence::none)
      continue;
    const auto is_data = [&](const Row& row) {
      return row.cells == rows[index].cells || recurs_as_node(row, *ends, rows.subspan(index));
    };
    if (index + 1 < rows.size() && std::ranges::none_of(rows.first(index), is_data)) return index;
    break;
  }
  return std::nullopt;
}

/// The index of the first row that is no title.
std::size_t count_titles(const TableHead& head) {
  const Rows rows = head.rows;
  if (const auto header = header_below_titles(rows)) return *header;
  const std::size_t width = usual_width(rows);
  const auto first_with = [&](auto test) {
    const Rows top = rows.first(std::min(rows.size(), most_title_rows));
    const auto row = std::ranges::find_if(top, test);
    return row == top.end() ? 0 : static_cast<std::size_t>(row - top.begin());
  };
  const std::size_t full = first_with([&](const Row& row) {
    return head.delimiter == ' ' ? row.cells.size() == width : row.cells.size() >= width;
  });
  if (full > 0 && header_evidence(rows.subspan(full)) != HeaderEvidence::none) return full;
  return first_with([](const Row& row) { return row.filled_count() > 1; });
}

/// A column that is chosen by its name shows that the row is a header.
bool has_chosen_name(const Row& row, const InputOptions& options) {
  const auto is_in_row = [&](const std::string& name) {
    return !name.empty() && !to_count(name) && find_name(row.cells, name);
  };
  if (!options.window.empty() && options.slices.empty() &&
      std::ranges::any_of(row.cells, names_a_time))
    return true;
  return std::ranges::any_of(options.columns, is_in_row) || is_in_row(options.weight) ||
         is_in_row(options.layer_column());
}

/// Databases put their header behind a #. It must fit the rows, and prose can do that by chance, so
/// it needs tabs or known words too.
bool comment_is_header(const TableHead& head, Rows rows, const InputOptions& options) {
  const Row& comment = head.last_comment;
  const auto is_longer = [&](const Row& row) { return row.cells.size() > comment.cells.size(); };
  const auto fits = [&](const Row& row) { return row.written_count == comment.cells.size(); };
  if (comment.cells.size() != usual_width(rows) &&
      (std::ranges::any_of(rows, is_longer) || !std::ranges::all_of(rows, fits))) {
    return false;
  }
  if (has_chosen_name(comment, options)) return true;
  if (std::ranges::any_of(comment.cells, looks_numeric) || recurs_as_node(comment, {}, rows))
    return false;
  const auto ends = find_end_columns(comment.cells);
  const auto is_known = [](const std::string& name) {
    return weight_rank(name) > 0 || names_a_time(name);
  };
  if (ends && (ends->known || head.delimiter != ' ')) return true;
  if (comment.cells.size() < 3) return false;
  return std::ranges::any_of(comment.cells, is_known) ||
         (head.delimiter == '\t' && is_text_above_numbers(comment, rows));
}

}  // namespace

bool may_be_unknown_header(Rows rows) {
  return rows.size() > 1 && std::ranges::none_of(rows[0].cells, looks_numeric) &&
         !rows[0][0].empty() && !recurs_as_node(rows[0], {}, rows.subspan(1)) &&
         !has_namesakes(rows[0][0], 0, rows.subspan(1));
}

bool TableTop::names_columns() const {
  return evidence != HeaderEvidence::none &&
         (!std::ranges::all_of(header.cells, looks_numeric) || counts_columns(header, 0));
}

TableTop find_header(const TableHead& head, std::optional<bool> has_header,
                     const InputOptions& options) {
  using enum HeaderEvidence;
  const Rows titles = Rows(head.rows).first(count_titles(head));
  const Rows rows = Rows(head.rows).subspan(titles.size());
  if (rows.empty()) return {};
  TableTop top{.body = rows,
               .titles = titles,
               .first_line = titles.empty() ? 1 : rows[0].line,
               .whole_file = head.whole_file};
  if (has_header == false) return top;

  const auto take_header = [&](const Row& header, HeaderEvidence evidence) {
    top.evidence = evidence;
    top.header = header;
    top.first_line = std::max(top.first_line, header.line + 1);
  };
  const HeaderEvidence evidence =
      has_chosen_name(rows[0], options) ? certain : header_evidence(rows);
  if (evidence == none && comment_is_header(head, rows, options)) {
    take_header(head.last_comment, certain);
    return top;
  }
  if (evidence == none && !has_header) return top;
  take_header(rows[0], has_header ? certain : evidence);
  top.body = rows.subspan(1);
  // R's write.table gives its row numbers no heading.
  const auto is_one_longer = [&](const Row& row) {
    return row.written_count == rows[0].written_count + 1;
  };
  if (top.names_columns() && top.header.cells.size() + 1 == usual_width(top.body) &&
      std::ranges::all_of(top.body, is_one_longer) && starts_with_row_numbers(top.body, false)) {
    top.header.cells.emplace(top.header.cells.begin());
    top.evidence = certain;
  }
  return top;
}

}  // namespace spinodal::io
