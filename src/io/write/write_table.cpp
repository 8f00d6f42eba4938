
#include <algorithm>
#include <cmath>
#include <format>

#include "io/stream/compression.hpp"
#include "io/stream/text.hpp"
#include "io/write/typeset_table.hpp"
#include "io/write/writing.hpp"
#include "spinodal/errors.hpp"
#include "spinodal/output.hpp"
#include "text/numbers.hpp"

namespace spinodal {
namespace {

/// Whether a reader would split the text, trim it, or take it for a comment.
bool needs_quotes(std::string_view text, char delimiter) {
  if (text.empty()) return false;
  if (io::is_blank(text.front()) || io::is_blank(text.back())) return true;
  if (text.starts_with(io::hard_space) || text.ends_with(io::hard_space)) return true;
  if (text.starts_with(io::byte_order_mark)) return true;
  if (text.front() == '"' || text.starts_with("# ") || text.starts_with("% ")) return true;
  return std::ranges::any_of(text, [&](char byte) {
    return byte == delimiter || byte == '\n' || byte == '\r' ||
           (delimiter == ',' && (byte == '"' || byte == ';' || byte == '\t'));
  });
}

/// Makes the text from `start` on into one field.
void protect_field(std::string& out, std::size_t start, char delimiter) {
  if (delimiter == ',' && io::needs_formula_guard(std::string_view(out).substr(start))) {
    out.insert(start, 1, '\'');
  }
  if (!needs_quotes(std::string_view(out).substr(start), delimiter)) return;
  const std::string text = out.substr(start);
  out.resize(start);
  out += '"';
  for (const char byte : text) out.append(byte == '"' ? 2 : 1, byte);
  out += '"';
}

void write_delimited(const Table& table, char delimiter, OutputFile& file) {
  std::string header;
  for (const Table::Column& column : table.columns()) {
    const std::size_t start = header.size();
    header += column.name;
    protect_field(header, start, delimiter);
    header += delimiter;
  }
  header.back() = '\n';
  file.write(header);
  io::write_in_order(file, table.row_count(), 1, [&](std::string& out, std::size_t row) {
    for (const Table::Column& column : table.columns()) {
      const std::size_t start = out.size();
      io::append_cell(out, column.cells, row);
      if (io::holds_text(column.cells)) protect_field(out, start, delimiter);
      out += delimiter;
    }
    out.back() = '\n';
  });
}

std::string cell_for_people(const Table::Cells& cells, std::size_t row) {
  std::string text;
  if (!io::append_cell(text, cells, row)) return "-";
  if (const auto* reals = std::get_if<Table::Reals>(&cells)) {
    return std::format("{:.6g}", (*reals)[row] + 0.0);
  }
  // Control characters in a name must not reach the terminal.
  std::ranges::replace_if(text, [](unsigned char byte) { return byte < ' '; }, ' ');
  return text;
}

io::PrintedColumn column_for_people(const Table::Column& column, std::size_t row_count) {
  io::PrintedColumn cells{cell_for_people(Table::Texts{column.name}, 0)};
  for (std::size_t row = 0; row < row_count; ++row)
    cells.push_back(cell_for_people(column.cells, row));
  return cells;
}

std::size_t character_count(const std::string& text) {
  return static_cast<std::size_t>(
      std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; }));
}

void write_aligned(const Table& table, OutputFile& file) {
  std::vector<std::string> lines(table.row_count() + 1);
  for (const Table::Column& column : table.columns()) {
    const io::PrintedColumn cells = column_for_people(column, table.row_count());
    const std::size_t width = character_count(std::ranges::max(cells, {}, character_count));
    for (std::size_t line = 0; line < lines.size(); ++line) {
      const std::string padding(width - character_count(cells[line]), ' ');
      lines[line] += io::holds_text(column.cells) ? cells[line] + padding : padding + cells[line];
      lines[line] += "  ";
    }
  }
  std::string text;
  for (const std::string& line : lines)
    text.append(line, 0, line.find_last_not_of(' ') + 1) += '\n';
  file.write(text);
}

void write_typeset(const Table& table, TableStyle style, OutputFile& file) {
  std::vector<io::PrintedColumn> columns;
  for (const Table::Column& column : table.columns())
    columns.push_back(column_for_people(column, table.row_count()));
  file.write(style == TableStyle::latex ? io::latex_table(columns) : io::markdown_table(columns));
}

TableStyle style_of_extension(std::string_view extension) {
  if (io::is_among(extension, ".md .markdown")) return TableStyle::markdown;
  if (extension == ".tex") return TableStyle::latex;
  return extension == ".csv" ? TableStyle::csv : TableStyle::tsv;
}

bool is_typeset(TableStyle style) {
  return style == TableStyle::markdown || style == TableStyle::latex;
}

}  // namespace

TableStyle table_style(const OutputFile& file) {
  return style_of_extension(file.extension());
}

bool names_document(const std::string& path) {
  return is_typeset(style_of_extension(io::Extensions(path).format));
}

void write_table(const Table& table, TableStyle style, OutputFile& file) {
  if (table.columns().empty()) return;
  if (style == TableStyle::aligned) return write_aligned(table, file);
  if (is_typeset(style)) return write_typeset(table, style, file);
  write_delimited(table, style == TableStyle::csv ? ',' : '\t', file);
}

void write_edge_list(const Graph& graph, OutputFile& file) {
  if (graph.layers() != nullptr) throw UsageError("an edge list cannot hold layers");
  const bool csv = table_style(file) == TableStyle::csv;
  const bool weighted = io::has_weights(graph);
  const char delimiter = csv ? ',' : '\t';
  if (csv) file.write(weighted ? "source,target,weight\n" : "source,target\n");
  io::write_each_edge(file, graph, [=](std::string& out, NodeId from, NodeId to, double weight) {
    append_integer(out, from);
    out += delimiter;
    append_integer(out, to);
    if (weighted) {
      out += delimiter;
      append_real(out, weight);
    }
    out += '\n';
  });
}

}  // namespace spinodal
