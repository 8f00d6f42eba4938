#include "io/tables/header.hpp"

#include <algorithm>

#include "io/stream/text.hpp"
#include "io/tables/column_words.hpp"
#include "io/tables/weights.hpp"

namespace spinodal::io {
namespace {

constexpr std::size_t most_title_rows = 30;

/// Whether a name of the row is a node in other rows. A repeat of the whole row does not count.
bool recurs_as_node(const SampleRow& row, EndColumns ends, SampleRows others) {
  const auto is_end = [&](std::string_view name) {
    return !name.empty() && (name == row[ends.from] || name == row[ends.to]);
  };
  return std::ranges::any_of(others, [&](const SampleRow& other) {
    return other.cells != row.cells && (is_end(other[ends.from]) || is_end(other[ends.to]));
  });
}

/// Whether other nodes are named like this one: n7 after n1.
bool has_namesakes(std::string_view name, std::size_t column, SampleRows body) {
  const std::string_view stem = name.substr(0, name.size() - 1);
  return std::ranges::any_of(body, [&](const SampleRow& row) {
    const std::string_view other = row[column];
    if (other == name || other.size() <= stem.size() || !other.starts_with(stem)) return false;
    const bool numbered = to_count(other.substr(stem.size())).has_value();
    return is_digit(name.back()) ? numbered : !numbered && other.size() == name.size();
  });
}

bool is_text_above_numbers(const SampleRow& row, SampleRows body) {
  if (std::ranges::any_of(row.cells, looks_numeric)) return false;
  for (std::size_t column = 0; column < row.cells.size(); ++column) {
    const auto holds_text = [&](const SampleRow& other) {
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
bool counts_columns(const SampleRow& row, std::size_t first) {
  for (std::size_t column = first; column < row.cells.size(); ++column) {
    if (to_count(row[column]) != column - first) return false;
  }
  return row.cells.size() >= first + 2;
}

HeaderEvidence header_evidence(SampleRows rows) {
  using enum HeaderEvidence;
  const SampleRow& row = rows[0];
  const SampleRows body = rows.subspan(1);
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
  if (!ends || has_namesakes(row[ends->from], ends->from, body)) return none;
  if (ends->known) return likely;
  return body.empty() ? none : doubtful;
}

/// A row of known column words, below rows that share no name with the rest.
std::optional<std::size_t> header_below_titles(SampleRows rows) {
  for (std::size_t index = 1; index < std::min(rows.size(), most_title_rows); ++index) {
    const auto ends = find_end_columns(rows[index].cells);
    if (!ends || !ends->known || header_evidence(rows.subspan(index)) == HeaderEvidence::none)
      continue;
    const auto is_data = [&](const SampleRow& row) {
      return row.cells == rows[index].cells || recurs_as_node(row, *ends, rows.subspan(index));
    };
    if (index + 1 < rows.size() && std::ranges::none_of(rows.first(index), is_data)) return index;
    break;
  }
  return std::nullopt;
}

/// The index of the first row that is no title.
std::size_t count_titles(const Sample& sample) {
  const SampleRows rows = sample.rows;
  if (const auto header = header_below_titles(rows)) return *header;
  const std::size_t width = usual_width(rows);
  const auto first_with = [&](auto test) {
    const SampleRows top = rows.first(std::min(rows.size(), most_title_rows));
    const auto row = std::ranges::find_if(top, test);
    return row == top.end() ? 0 : static_cast<std::size_t>(row - top.begin());
  };
  const std::size_t full = first_with([&](const SampleRow& row) {
    return sample.delimiter == ' ' ? row.cells.size() == width : row.cells.size() >= width;
  });
  if (full > 0 && header_evidence(rows.subspan(full)) != HeaderEvidence::none) return full;
  return first_with([](const SampleRow& row) { return row.filled_count() > 1; });
}

}  // namespace

TableTop find_header(const Sample& sample, std::optional<bool> has_header) {
  using enum HeaderEvidence;
  const SampleRows rows = SampleRows(sample.rows).subspan(count_titles(sample));
  if (rows.empty()) return {};
  TableTop top{.body = rows, .first_line = rows.size() < sample.rows.size() ? rows[0].line : 1};
  if (has_header == false) return top;

  const auto commented_ends = find_end_columns(sample.last_comment.cells);
  const HeaderEvidence evidence = header_evidence(rows);
  if (evidence == none && commented_ends && commented_ends->known &&
      sample.last_comment.cells.size() == usual_width(rows)) {
    return {certain, sample.last_comment, rows, sample.last_comment.line + 1};
  }
  if (evidence == none && !has_header) return top;
  top = {has_header ? certain : evidence, rows[0], rows.subspan(1), rows[0].line + 1};
  // R's write.table gives its row numbers no heading.
  if (top.header.cells.size() + 1 == usual_width(top.body) &&
      starts_with_row_numbers(top.body, false)) {
    top.header.cells.emplace(top.header.cells.begin());
    top.evidence = certain;
  }
  return top;
}

bool is_numeric_column(SampleRows rows, std::size_t column) {
  std::ptrdiff_t lead = 0;
  for (const SampleRow& row : rows) {
    if (!row[column].empty() && row[column] != "NA") lead += looks_numeric(row[column]) ? 1 : -1;
  }
  return lead > 0;
}

bool starts_with_row_numbers(SampleRows rows, bool without_gaps) {
  std::optional<std::uint64_t> last;
  for (const SampleRow& row : rows) {
    const std::optional<std::uint64_t> number = to_count(row[0]);
    if (!number || (last && (without_gaps ? *number != *last + 1 : *number <= *last))) return false;
    last = number;
  }
  return last.has_value();
}

}  // namespace spinodal::io
