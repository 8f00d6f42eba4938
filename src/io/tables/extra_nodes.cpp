// The table of --nodes: further nodes, and perhaps their attributes.
#include <algorithm>

#include "io/readers.hpp"
#include "io/stream/bad_line.hpp"
#include "io/stream/text.hpp"
#include "io/tables/column_words.hpp"
#include "io/tables/node_tables.hpp"

namespace spinodal::io {
namespace {

void read_node_rows(TextStream& stream, bool keep_attributes, ListedGraph& listed) {
  const TableHead head = split_head(stream);
  if (head.rows.empty()) return;
  std::vector<std::string_view> lines;
  for (std::string_view text = stream.head(); !text.empty();)
    lines.push_back(trimmed(take_line(text)));
  // Blanks separate columns, unless whole lines are names.
  const bool whole_lines =
      head.delimiter == ' ' &&
      (head.rows[0].cells.size() == 1 || std::ranges::count(listed.in_use(lines), true) > 0);
  const Cells& top = head.rows[0].cells;
  const auto named = find_column(top, std::string(node_words) + " label");
  const bool has_header = named && !listed.in_use(std::array{std::string_view(top[*named])})[0];
  const std::size_t column = has_header ? *named : 0;
  const std::size_t side =
      has_header && listed.bipartite() ? find_column(top, "side").value_or(column) : column;
  if (listed.bipartite() && side == column)
    fail(1, "the nodes of a bipartite graph need the columns node and side");
  for_each_row(stream, whole_lines ? '\t' : head.delimiter, [&](const RowScanner& row) {
    if (row.line() < head.rows[0].line + (has_header ? 1 : 0)) return;
    const auto fields = row.fields();
    if (std::max(column, side) >= fields.size() || fields[column].empty()) {
      fail(row.line(), "a node's name or side is missing");
    }
    const bool second = listed.bipartite() && side_on_line(fields[side], row.line()) == 1;
    const std::string_view name =
        head.delimiter == ',' ? without_formula_guard(fields[column]) : fields[column];
    const std::uint64_t item = listed.add_node(listed.names.code(name), second ? 1 : 0);
    if (!keep_attributes || !has_header) return;
    for (std::size_t other = 0; other < std::min(fields.size(), top.size()); ++other) {
      if (other != column && other != side && !top[other].empty() && !fields[other].empty())
        listed.node_attributes.set(item, top[other], fields[other]);
    }
  });
}

}  // namespace

void read_extra_nodes(const InputOptions& options, ListedGraph& listed) {
  blaming_file(options.nodes_file, [&] {
    TextStream stream(options.nodes_file, options.checksum);
    read_node_rows(stream, options.attributes != KeptAttributes::none, listed);
    listed.report.nodes_checksum = stream.finish_checksum();
  });
}

}  // namespace spinodal::io
