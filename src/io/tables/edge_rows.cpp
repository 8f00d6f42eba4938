#include "io/tables/edge_rows.hpp"

#include <format>

#include "io/stream/bad_line.hpp"
#include "io/stream/limits.hpp"
#include "io/stream/text.hpp"
#include "io/tables/misreadings.hpp"

namespace spinodal::io {
namespace {

using EndNames = std::pair<std::string_view, std::string_view>;

EndNames split_cytoscape_name(std::string_view name, std::size_t line) {
  const std::size_t open = name.find(" (");
  const std::size_t close = name.find(") ", open);
  if (close == std::string_view::npos || name.find(") ", close + 1) != std::string_view::npos) {
    fail(line, "cannot tell the two nodes apart in {}", shown(name));
  }
  return {name.substr(0, open), name.substr(close + 2)};
}

std::string_view field_at(Fields fields, std::size_t column) {
  return column < fields.size() ? fields[column] : std::string_view();
}

bool is_arc_in(std::string_view cell, std::size_t line) {
  const std::optional<bool> is_arc = declares_arc(cell);
  if (!is_arc && !cell.empty())
    fail(line, "expected Directed or Undirected, found {}", shown(cell));
  return is_arc.value_or(false);
}

}  // namespace

void EdgeRowReader::refuse_length(Fields fields, std::size_t line) const {
  const bool is_long = fields.size() > layout_.most_fields;
  const std::string row = shown(Cells(fields.begin(), fields.end()));
  std::string advice;
  if (layout_.delimiter == ' ' && (is_long || layout_.most_fields > 3)) {
    advice = std::format("; {}", advice_on_blanks);
  } else if (is_long && layout_.delimiter == '\t' && !layout_.has_header) {
    advice = "; if the rest of a row does not matter, choose with --columns FROM,TO[,WEIGHT]";
  } else if (is_long) {
    advice =
        "; quote any field that holds the delimiter, and write numbers without thousands "
        "separators";
  } else if (fields.size() == 1) {
    advice =
        "; separate the columns with tabs, commas, semicolons, bars or blanks, and list nodes "
        "without an edge in a file for --nodes";
  } else if (fields.size() > std::max(layout_.from, layout_.to)) {
    advice = std::format("; give the row a weight, or leave all weights out with --columns {},{}",
                         layout_.from + 1, layout_.to + 1);
  }
  if (is_long && layout_.has_header) {
    fail(line, "the row has {} fields, but the header has {}: {}; name every column{}",
         fields.size(), layout_.most_fields, row, advice);
  }
  fail(line, "expected {} fields, found {}: {}{}",
       is_long ? layout_.most_fields : layout_.fewest_fields, fields.size(), row, advice);
}

void EdgeRowReader::refuse_weight(std::string_view cell, std::size_t line) const {
  const bool may_be_name = layout_.delimiter == ' ' && !is_missing_number(cell);
  fail(line,
       "the weight {} is not a finite number; {}if the column holds no weights, choose the columns "
       "of nodes with --columns FROM,TO",
       shown(cell), may_be_name ? std::format("{}; ", advice_on_blanks) : "");
}

double EdgeRowReader::weight_in(std::string_view cell, std::size_t line,
                                DecimalMarks& marks) const {
  if (!layout_.dictionary_key.empty()) {
    if (!cell.starts_with('{')) fail(line, "expected attributes in braces, found {}", shown(cell));
    for (const auto& [key, value] : dictionary_entries(cell)) {
      if (key != layout_.dictionary_key) continue;
      return options_.unweighted ? to_number(value).value_or(1) : weight_on_line(value, line);
    }
    return 1;
  }
  const std::optional<double> weight = to_weight(cell);
  if (weight && !options_.unweighted) marks.see(cell, line);
  // A word in a column that is otherwise absent or numeric is more likely part of a name.
  const bool lenient = options_.unweighted && (layout_.has_header || layout_.delimiter != ' ' ||
                                               layout_.third_is_text || is_missing_number(cell));
  if (!weight && !lenient) refuse_weight(cell, line);
  return weight.value_or(1);
}

void EdgeRowReader::keep_attributes(Fields fields, EdgeBatch& batch) const {
  const auto keep = [&](std::string_view key, std::string_view value) {
    if (!value.empty()) batch.attributes.set(batch.size() - 1, key, value);
  };
  for (const auto& [column, name] : layout_.others) keep(name, field_at(fields, column));
  if (!layout_.weight) return;
  const std::string_view cell = field_at(fields, *layout_.weight);
  const bool repeats_weight = is_repeated_by_output(layout_.weight_name, options_) ||
                              (!layout_.has_header && !options_.unweighted);
  if (layout_.dictionary_key.empty() && !repeats_weight) keep(layout_.weight_name, cell);
  if (layout_.dictionary_key.empty()) return;
  for (const auto& [key, value] : dictionary_entries(cell)) {
    if (key != layout_.dictionary_key || !is_repeated_by_output(key, options_)) keep(key, value);
  }
}

void EdgeRowReader::read(Fields fields, std::size_t line, EdgeBatch& batch,
                         RowFindings& findings) const {
  if (fields.size() < layout_.fewest_fields || fields.size() > layout_.most_fields)
    refuse_length(fields, line);
  const auto [from, to] = layout_.from == layout_.to
                              ? split_cytoscape_name(fields[layout_.from], line)
                              : EndNames(fields[layout_.from], fields[layout_.to]);
  if (from.empty() || to.empty()) fail(line, "a node's name is empty");
  if (std::max(from.size(), to.size()) > longest_name)
    fail(line, "a name is longer than {} bytes", longest_name);
  const bool has_weight = layout_.weight && *layout_.weight < fields.size();
  batch.add(from, to, has_weight ? weight_in(fields[*layout_.weight], line, findings.marks) : 1);
  if (has_weight) findings.last_weight_line = line;
  findings.weights += has_weight ? 1 : 0;
  findings.last_line = line;
  if (layout_.direction)
    batch.is_arc.push_back(is_arc_in(field_at(fields, *layout_.direction), line));
  if (options_.attributes == KeptAttributes::all) keep_attributes(fields, batch);
}

void EdgeRowReader::read(const Row& row, EdgeBatch& batch, RowFindings& findings) const {
  read(std::vector<std::string_view>(row.cells.begin(), row.cells.end()), row.line, batch,
       findings);
}

bool EdgeRowReader::is_valid(const Row& row) const {
  try {
    EdgeBatch batch;
    RowFindings findings;
    read(row, batch, findings);
    return true;
  } catch (const BadLine&) {
    return false;
  }
}

}  // namespace spinodal::io
