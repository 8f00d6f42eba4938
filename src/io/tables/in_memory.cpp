// The rules of table files, for tables that a program holds in memory.
#include <algorithm>

#include "io/readers.hpp"
#include "io/stream/bad_line.hpp"
#include "io/stream/text.hpp"
#include "io/tables/column_words.hpp"
#include "io/tables/evidence.hpp"
#include "io/tables/meaning.hpp"
#include "io/tables/weights.hpp"

namespace spinodal {
namespace io {
namespace {

Row row_of(Cells cells) {
  const std::size_t written_count = cells.size();
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return {std::move(cells), 0, written_count};
}

/// The table as a file would show it: below its column names, and beside its row names.
TableHead head_with_labels(const TextRows& table) {
  TableHead head{.delimiter = '\t', .whole_file = table.complete};
  const bool has_row_names = table.row_names.size() >= table.rows.size() && !table.rows.empty();
  const auto add = [&](Cells cells, const std::string& name) {
    if (has_row_names) cells.insert(cells.begin(), name);
    if (Row row = row_of(std::move(cells)); !row.cells.empty()) head.rows.push_back(std::move(row));
  };
  add(table.column_names, "");
  for (std::size_t row = 0; row < table.rows.size(); ++row)
    add(table.rows[row], has_row_names ? table.row_names[row] : "");
  return head;
}

bool rows_and_columns_share_names(const TextRows& table) {
  Cells rows = table.row_names;
  Cells columns = table.column_names;
  std::ranges::sort(rows);
  std::ranges::sort(columns);
  return !rows.empty() && rows == columns;
}

EdgeList weighted_edges(Rows rows, const TableMeaning& meaning) {
  EdgeList edges;
  NameTable names;
  for (const Row& row : rows) {
    const std::optional<double> weight =
        meaning.weight.and_then([&](std::size_t column) { return to_weight(row[column]); });
    if (!weight) continue;
    edges.from.push_back(names.code(row[meaning.from]));
    edges.to.push_back(names.code(row[meaning.to]));
    edges.weights.push_back(*weight);
  }
  return edges;
}

TableMeaning meaning_of(const TextRows& table, const InputOptions& options) {
  const bool open_question = !options.format && options.columns.empty() && !options.wants_layers();
  if ((open_question && rows_and_columns_share_names(table)) ||
      holds_matrix(head_with_labels(table), options)) {
    return {.matrix = true};
  }
  std::vector<Row> body;
  std::size_t width = table.column_names.size();
  for (const Cells& cells : table.rows) {
    width = std::max(width, cells.size());
    if (Row row = row_of(cells); !row.cells.empty()) body.push_back(std::move(row));
  }
  if (width < 2) fail(0, "a table of edges needs two columns");
  const TableTop top{
      .evidence = table.column_names.empty() ? HeaderEvidence::none : HeaderEvidence::certain,
      .header = row_of(table.column_names),
      .body = body,
      .whole_file = true};
  const Layout layout = choose_layout(top, '\t', options);
  if (!layout.dictionary_key.empty() || layout.from == layout.to)
    fail(0, "a cell holds several parts of an edge; give each a column of its own");
  TableMeaning meaning = static_cast<const TableMeaning&>(layout);
  if (meaning.weight >= width) meaning.weight.reset();
  if (!meaning.weight) return meaning;
  EdgeList edges = weighted_edges(body, meaning);
  confirm_layout(layout, top, options, edges, meaning.notes);
  if (options.unweighted && edges.weights.empty()) meaning.weight.reset();
  return meaning;
}

}  // namespace
}  // namespace io

TableMeaning interpret_table(const TextRows& table, const InputOptions& options) {
  io::check_input_options(options);
  return io::blaming_no_file([&] { return io::meaning_of(table, options); });
}

std::optional<std::size_t> choose_weight_attribute(std::span<const std::string> names,
                                                   const InputOptions& options) {
  return io::blaming_no_file(
      [&] { return io::choose_weight_among({names.begin(), names.end()}, options, 0); });
}

}  // namespace spinodal
