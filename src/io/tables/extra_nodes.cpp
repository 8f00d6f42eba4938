// The table of --nodes: further nodes, and perhaps their attributes.
#include <algorithm>
#include <unordered_map>

#include "io/readers.hpp"
#include "io/stream/bad_line.hpp"
#include "io/stream/text.hpp"
#include "io/tables/column_words.hpp"
#include "io/tables/evidence.hpp"
#include "io/tables/node_tables.hpp"
#include "io/tables/weights.hpp"
#include "text/join.hpp"

namespace spinodal::io {
namespace {

/// For a first row that opens with neither a linked node nor a word for nodes. Throws BadLine
/// where it could be a header as well as a node.
bool is_header_in_other_words(const TableHead& head, const ListedGraph& listed) {
  const Row& top = head.rows[0];
  const Rows body = Rows(head.rows).subspan(1);
  if (body.size() < 2 || looks_numeric(top[0]) ||
      listed.in_use(std::array{std::string_view(top[0])})[0])
    return false;
  bool like_the_others = false;
  for (std::size_t column = 1; column < top.cells.size(); ++column) {
    if (top[column].empty()) continue;
    if (!looks_numeric(top[column]) && is_numeric_column(body, column)) return true;
    like_the_others |= looks_numeric(top[column]) || std::ranges::any_of(body, [&](const Row& row) {
                         return row[column] == top[column];
                       });
  }
  std::vector<std::string_view> names;
  for (const Row& row : body) names.emplace_back(row[0]);
  const bool others_are_linked = !std::ranges::contains(listed.in_use(names), false);
  if (like_the_others || (top.filled_count() == 1 && !others_are_linked)) return false;
  fail(top.line,
       "{} may be a header or a node without edges; start the file with a header that calls the "
       "first column node",
       shown(top[0]));
}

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
  const bool has_header =
      named ? !listed.in_use(std::array{std::string_view(top[*named])})[0]
            : (!whole_lines || top.size() == 1) && is_header_in_other_words(head, listed);
  const std::size_t column = has_header ? named.value_or(0) : 0;
  const std::size_t side =
      has_header && listed.bipartite() ? find_column(top, "side").value_or(column) : column;
  if (listed.bipartite() && side == column)
    fail(1, "the nodes of a bipartite graph need the columns node and side");
  std::unordered_map<std::uint64_t, std::size_t> hashes_of_rows;
  for_each_row(stream, whole_lines ? '\t' : head.delimiter, [&](const RowScanner& row) {
    if (row.line() < head.rows[0].line + (has_header ? 1 : 0)) return;
    const auto fields = row.fields();
    if (std::max(column, side) >= fields.size() || fields[column].empty()) {
      fail(row.line(), "a node's name or side is missing");
    }
    const bool second = listed.bipartite() && side_on_line(fields[side], row.line()) == 1;
    const std::string_view name =
        head.delimiter == ',' ? without_formula_guard(fields[column]) : fields[column];
    const NameCode code = listed.names.code(name);
    const std::uint64_t item = listed.add_node(code, second ? 1 : 0);
    if (!keep_attributes || !has_header) return;
    const std::size_t hash = std::hash<std::string>()(joined(fields, "\n"));
    if (hashes_of_rows.try_emplace(2ULL * code + (second ? 1 : 0), hash).first->second != hash)
      fail(row.line(), "the node {} is listed twice, with different attributes", shown(name));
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
