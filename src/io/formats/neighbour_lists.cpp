// Three small formats that name a node and then its neighbours.
#include <algorithm>
#include <ranges>

#include "io/readers.hpp"
#include "io/stream/bad_line.hpp"
#include "io/stream/text.hpp"
#include "io/tables/evidence.hpp"
#include "io/tables/head.hpp"
#include "io/tables/weights.hpp"

namespace spinodal::io {
namespace {

/// Repeats of an interaction are one edge, as in Cytoscape. `kinds` has an entry an edge.
void drop_repeated_interactions(ListedGraph& listed, const std::vector<std::uint32_t>& kinds,
                                const TextList& kind_names, bool keep_kinds) {
  EdgeList& edges = listed.edges;
  auto interactions = std::views::zip(edges.from, edges.to, kinds) |
                      std::ranges::to<std::vector<std::tuple<NameCode, NameCode, std::uint32_t>>>();
  std::ranges::sort(interactions);
  const auto repeats = std::ranges::unique(interactions);
  if (!repeats.empty())
    listed.report.notes.push_back(std::format("repeated interactions ignored: {}", repeats.size()));
  interactions.erase(repeats.begin(), repeats.end());
  edges.from.clear();
  edges.to.clear();
  for (const auto& [from, to, kind] : interactions) {
    if (keep_kinds)
      listed.edge_attributes.set(edges.from.size(), "interaction", kind_names[kind], true);
    edges.add(from, to);
  }
}

/// Rows differ in length, so the delimiter is whichever the first of them show.
char list_delimiter(std::string_view head) {
  while (!head.empty()) {
    const std::string_view line = trimmed(take_line(head));
    if (line.empty() || is_comment_mark(line[0])) continue;
    for (const char delimiter : {'\t', ';', ','}) {
      if (line.contains(delimiter)) return delimiter;
    }
    if (line.contains(' ') && !line.contains(':')) break;
  }
  return ' ';
}

void add_neighbours(std::span<const std::string_view> fields, std::size_t line,
                    ListedGraph& listed) {
  // In "a: b, c" the first field holds the node and a neighbour.
  std::string_view name = fields[0];
  std::string_view first;
  if (const std::size_t colon = name.ends_with(':') ? name.size() - 1 : name.find(": ");
      colon != std::string_view::npos) {
    first = trimmed(name.substr(colon + 1));
    name = trimmed(name.substr(0, colon));
  }
  if (name.empty()) fail(line, "a node's name is empty");
  const NameCode node = listed.names.code(name);
  listed.add_node(node);
  const auto link = [&](std::string_view other) {
    if (!other.empty() && other != ":") listed.edges.add(node, listed.names.code(other));
  };
  link(first);
  std::ranges::for_each(fields.subspan(1), link);
}

void read_plain_list(TextStream& stream, const TableHead& head, const InputOptions& options,
                     ListedGraph& listed) {
  const bool in_cells = has_lists_in_cells(head.rows);
  const char delimiter = in_cells ? head.delimiter : list_delimiter(stream.head());
  const std::size_t skipped = for_each_row(stream, delimiter, [&](const RowScanner& row) {
    const auto fields = row.fields();
    if (row.may_be_comment()) {
      ++listed.report.skipped_rows;
    } else if (options.header == true && listed.report.header.empty()) {
      listed.report.header.assign(fields.begin(), fields.end());
    } else if (in_cells && fields.size() == 2) {
      std::vector<std::string_view> names = names_in_cell(fields[1]);
      names.insert(names.begin(), fields[0]);
      add_neighbours(names, row.line(), listed);
    } else {
      add_neighbours(fields, row.line(), listed);
    }
  });
  listed.report.skipped_rows += skipped;
}

/// networkx's multiline form has "node count", and below it "neighbour {attributes}" for each.
bool is_multiline_list(const TableHead& head) {
  return std::ranges::any_of(head.rows, [](const Row& row) { return row[1].starts_with('{'); });
}

void read_multiline_list(TextStream& stream, const InputOptions& options, ListedGraph& listed) {
  std::uint64_t awaited = 0;
  for (LineReader lines(stream); lines.next();) {
    std::string_view text = trimmed(lines.line());
    if (text.empty() || text[0] == '#') continue;
    const NameCode name = listed.names.code(take_word(text));
    text = trimmed(text);
    if (awaited == 0) {
      const auto count = to_count(text);
      if (!count)
        fail(lines.number(), "expected a node and the count of its neighbours, found {}",
             shown(lines.line()));
      awaited = *count;
      listed.add_node(name);
      continue;
    }
    --awaited;
    if (!text.empty() && !text.starts_with('{'))
      fail(lines.number(), "expected attributes in braces, found {}", shown(text));
    double weight = 1;
    for (const auto& [key, value] : dictionary_entries(text)) {
      if (key == "weight") {
        weight = weight_on_line(value, lines.number());
        listed.report.weight = key;
      } else if (options.attributes == KeptAttributes::all) {
        listed.edge_attributes.set(listed.edges.from.size(), key, value);
      }
    }
    listed.edges.add(listed.nodes[0].back(), name, weight);
  }
  if (awaited > 0) fail(0, "the file ends before the last node's neighbours do");
}

}  // namespace

/// A row a node: its name, perhaps a colon, and its neighbours. An edge may stand at one end, as
/// networkx writes it, or at both.
ListedGraph read_adjacency_list(TextStream& stream, const InputOptions& options) {
  ListedGraph listed;
  listed.report.format = Format::adjlist;
  listed.settle_kind(std::nullopt, options);
  const TableHead head = split_head(stream);
  if (is_multiline_list(head)) {
    read_multiline_list(stream, options, listed);
  } else {
    read_plain_list(stream, head, options, listed);
  }
  // Every node may have a row, but only those with neighbours are of the first side.
  if (listed.bipartite()) listed.nodes[0].clear();
  return listed;
}

/// "# node", and below it a line "neighbour [weight]" for each edge.
ListedGraph read_lgl(TextStream& stream, const InputOptions& options) {
  ListedGraph listed;
  listed.report.format = Format::lgl;
  listed.settle_kind(std::nullopt, options);
  for (LineReader lines(stream); lines.next();) {
    std::string_view text = trimmed(lines.line());
    const bool opens_list = text.starts_with('#');
    text.remove_prefix(opens_list ? 1 : 0);
    const std::string_view name = take_word(text);
    const std::string_view weight = take_word(text);
    if (!text.empty() ||
        (opens_list ? name.empty() || !weight.empty() : !name.empty() && listed.nodes[0].empty())) {
      fail(lines.number(), "expected '# node', or below it 'neighbour [weight]'; found {}",
           shown(lines.line()));
    }
    if (opens_list) {
      listed.nodes[0].push_back(listed.names.code(name));
    } else if (name.empty()) {
      ++listed.report.skipped_rows;
    } else {
      if (!weight.empty()) listed.report.weight = "column 2";
      listed.edges.add(listed.nodes[0].back(), listed.names.code(name),
                       weight.empty() ? 1 : weight_on_line(weight, lines.number()));
    }
  }
  return listed;
}

/// Cytoscape's "node kind neighbour...", or a node alone. With tabs, names may hold spaces.
ListedGraph read_sif(TextStream& stream, const InputOptions& options) {
  ListedGraph listed;
  listed.report.format = Format::sif;
  listed.settle_kind(std::nullopt, options);
  const char delimiter = stream.head().contains('\t') ? '\t' : ' ';
  TextTable kind_names;
  std::vector<std::uint32_t> kinds;
  listed.report.skipped_rows = for_each_row(stream, delimiter, [&](const RowScanner& row) {
    const auto fields = row.fields();
    if (fields.size() == 2 || std::ranges::count(fields, "") > 0) {
      fail(row.line(), "expected a node, a kind of interaction and neighbours");
    }
    const NameCode node = listed.names.code(fields[0]);
    if (fields.size() == 1) return listed.nodes[0].push_back(node);
    for (const std::string_view other : fields.subspan(2))
      listed.edges.add(node, listed.names.code(other));
    kinds.resize(listed.edges.from.size(), kind_names.add(fields[1]));
  });
  drop_repeated_interactions(listed, kinds, kind_names.texts(),
                             options.attributes == KeptAttributes::all);
  return listed;
}

}  // namespace spinodal::io
