#include <algorithm>
#include <format>

#include "io/edge_batch.hpp"
#include "io/readers.hpp"
#include "io/stream/bad_line.hpp"
#include "io/stream/limits.hpp"
#include "io/stream/text.hpp"
#include "io/tables/layout.hpp"
#include "io/tables/matrix.hpp"
#include "io/tables/misreadings.hpp"

namespace spinodal::io {
namespace {

using Fields = std::span<const std::string_view>;

struct NamedEdge {
  std::string_view from;
  std::string_view to;
  double weight = 1;
};

double row_weight(std::string_view cell, const Layout& layout, std::size_t line,
                  DecimalMarks& marks) {
  if (!layout.dictionary_key.empty()) {
    if (!cell.starts_with('{')) fail(line, "expected attributes in braces, found {}", shown(cell));
    for (const auto& [key, value] : dictionary_entries(cell)) {
      if (key == layout.dictionary_key) return weight_on_line(value, line);
    }
    return 1;
  }
  const std::optional<double> weight = to_weight(cell);
  if (layout.lenient_weights) return weight.value_or(1);
  if (!weight) {
    fail(line,
         "the weight {} is not a finite number; if the column holds no weights, use "
         "--columns or --unweighted",
         shown(cell));
  }
  marks.see(cell, line);
  return *weight;
}

NamedEdge split_cytoscape_name(std::string_view name, std::size_t line) {
  const std::size_t open = name.find(" (");
  const std::size_t close = name.find(") ", open);
  if (close == std::string_view::npos || name.find(") ", close + 1) != std::string_view::npos) {
    fail(line, "cannot tell the two nodes apart in {}", shown(name));
  }
  return {name.substr(0, open), name.substr(close + 2)};
}

NamedEdge row_edge(Fields fields, const Layout& layout, std::size_t line, DecimalMarks& marks) {
  if (fields.size() < layout.fewest_fields || fields.size() > layout.most_fields) {
    fail(line, "expected {} fields, found {}: {}",
         fields.size() < layout.fewest_fields ? layout.fewest_fields : layout.most_fields,
         fields.size(), shown(Cells(fields.begin(), fields.end())));
  }
  NamedEdge edge = layout.from == layout.to ? split_cytoscape_name(fields[layout.from], line)
                                            : NamedEdge{fields[layout.from], fields[layout.to]};
  if (edge.from.empty() || edge.to.empty()) fail(line, "a node's name is empty");
  if (std::max(edge.from.size(), edge.to.size()) > longest_name) {
    fail(line, "a name is longer than {} bytes", longest_name);
  }
  if (layout.weight && *layout.weight < fields.size()) {
    edge.weight = row_weight(fields[*layout.weight], layout, line, marks);
  }
  return edge;
}

/// The row's edge, if it would be a valid one.
std::optional<NamedEdge> edge_if_valid(const SampleRow& row, const Layout& layout) {
  const std::vector<std::string_view> fields(row.cells.begin(), row.cells.end());
  try {
    DecimalMarks marks;
    return row_edge(fields, layout, row.line, marks);
  } catch (const BadLine&) {
    return std::nullopt;
  }
}

void add_named_edge(Draft& draft, const NamedEdge& edge) {
  draft.edges.add(draft.names.code(edge.from), draft.names.code(edge.to), edge.weight);
}

RowParser edge_row_parser(const Layout& layout, const TableTop& top) {
  // Files that were joined end to end repeat their header.
  const bool watch_header = !top.header.cells.empty() && !to_count(top.header[0]);
  return [&layout, &top, watch_header](RowScanner& row, EdgeBatch& batch, RowFindings& findings) {
    while (row.next()) {
      const Fields fields = row.fields();
      if (row.line() < layout.first_line ||
          (watch_header && std::ranges::equal(fields, top.header.cells))) {
        if (row.line() != top.header.line) ++findings.skipped;
      } else if (row.may_be_comment() &&
                 !(fields.size() > 1 && is_hashtag(fields[0]) && is_hashtag(fields[1]))) {
        const bool may_fit =
            fields.size() >= layout.fewest_fields && fields.size() <= layout.most_fields;
        if (may_fit) findings.undecided.push_back({{fields.begin(), fields.end()}, row.line()});
        findings.skipped += may_fit ? 0 : 1;
      } else {
        const NamedEdge edge = row_edge(fields, layout, row.line(), findings.marks);
        batch.add(edge.from, edge.to, edge.weight);
      }
    }
  };
}

/// "#ai bob" is an edge if #ai is a node elsewhere, or if bob is and ai is not; if ai is a node or
/// a number, someone has commented an edge out. Once a file is known to hold such edges, so are its
/// other rows of that shape, below the opening comments.
void settle_undecided(const std::vector<SampleRow>& rows, const Layout& layout,
                      std::size_t first_data_line, Draft& draft) {
  std::vector<std::pair<NamedEdge, std::size_t>> edges;
  std::vector<std::string_view> names;
  for (const SampleRow& row : rows) {
    const std::optional<NamedEdge> edge = edge_if_valid(row, layout);
    if (!edge) continue;
    edges.emplace_back(*edge, row.line);
    names.insert(names.end(), {edge->from, edge->to, row[0].substr(1)});
  }
  const std::vector<bool> used = draft.in_use(names);
  // Among numbered nodes, "#version 2" is a comment though 2 is a node.
  const bool numbered = draft.names.texts.texts().size() == 0;
  const auto proven = [&](std::size_t edge) {
    const std::string_view bare = names[3 * edge + 2];
    const bool commented_out =
        numbered || used[3 * edge + 2] || bare.empty() || looks_numeric(bare);
    return layout.from == 0 && (used[3 * edge] || (used[3 * edge + 1] && !commented_out));
  };
  bool has_marked_names = draft.edges.from.empty();
  for (std::size_t edge = 0; edge < edges.size(); ++edge) has_marked_names |= proven(edge);

  std::size_t taken = 0;
  for (std::size_t edge = 0; edge < edges.size(); ++edge) {
    if (!proven(edge) && !(has_marked_names && edges[edge].second >= first_data_line)) continue;
    add_named_edge(draft, edges[edge].first);
    ++taken;
  }
  draft.report.skipped_rows += rows.size() - taken;
  if (taken > 0) {
    draft.report.notes.push_back(
        std::format("rows that start with # or % read as edges: {}", taken));
  }
}

/// Only the whole file can show that a name in the first row is a node.
void settle_header(const TableTop& top, const Layout& layout, Draft& draft) {
  using enum HeaderEvidence;
  const auto edge = top.evidence == likely || top.evidence == doubtful
                        ? edge_if_valid(top.header, layout)
                        : std::nullopt;
  if (edge && std::ranges::count(draft.in_use(std::array{edge->from, edge->to}), true) > 0) {
    return add_named_edge(draft, *edge);
  }
  if (top.evidence == doubtful) {
    fail(top.header.line,
         "cannot tell whether {} is a header or an edge; pass --header or --no-header",
         shown(top.header.cells));
  }
  draft.report.header = top.header.cells;
}

/// KONECT files open with "% sym unweighted" or the like.
std::optional<GraphKind> konect_kind(std::string_view head) {
  std::string_view line = take_line(head);
  if (!line.starts_with('%')) return std::nullopt;
  line.remove_prefix(1);
  const std::string_view word = take_word(line);
  if (word == "sym") return GraphKind::undirected;
  if (word == "asym") return GraphKind::directed;
  return word == "bip" ? std::optional(GraphKind::bipartite) : std::nullopt;
}

/// For formats whose third field is a weight by definition, and may be left out.
Layout layout_with_optional_weight(char delimiter, std::size_t most_fields) {
  return {
      .delimiter = delimiter, .most_fields = most_fields, .weight = 2, .weight_name = "column 3"};
}

void report_layout(const Layout& layout, const TableTop& top, const RowFindings& findings,
                   Draft& draft) {
  InputReport& report = draft.report;
  const bool always_present = layout.weight < layout.fewest_fields && layout.dictionary_key.empty();
  if (always_present || !draft.edges.weights.empty()) report.weight = layout.weight_name;
  if (findings.marks.saw_comma())
    report.notes.emplace_back("commas in weights read as decimal marks");
  if (!layout.ignored.empty()) report.notes.push_back("columns not used: " + shown(layout.ignored));
  if (layout.weight_may_be_time && look_like_unix_times(draft.edges.weights)) {
    fail(top.body[0].line,
         "{} looks like Unix times; pass --unweighted, or take it as the weight "
         "with --columns {},{},{}",
         layout.weight_name, layout.from + 1, layout.to + 1, *layout.weight + 1);
  }
}

/// A column that is chosen by its name shows that there is a header.
std::optional<bool> stated_header(const Sample& sample, const InputOptions& options) {
  const auto in_first_row = [&](const std::string& column) {
    return !to_count(column) && !sample.rows.empty() &&
           std::ranges::count(sample.rows[0].cells, lower_case(column), lower_case) > 0;
  };
  if (!options.header && std::ranges::any_of(options.columns, in_first_row)) return true;
  return options.header;
}

}  // namespace

Draft read_table(TextStream& stream, Format format, const InputOptions& options) {
  const Sample sample = take_sample(stream);
  const std::optional<GraphKind> konect = konect_kind(stream.head());
  const bool plain = !konect && format == Format::edges;
  if (plain && !options.format && options.columns.empty() && shows_a_matrix(sample)) {
    return read_matrix(stream, options);
  }
  const TableTop top =
      find_header(sample, plain ? stated_header(sample, options) : options.header.value_or(false));
  Layout layout = plain || !options.columns.empty()
                      ? choose_layout(top, sample.delimiter, options)
                      : layout_with_optional_weight(' ', konect ? 4 : 3);
  layout.first_line = plain || options.header == true ? top.first_line : 1;

  Draft draft;
  draft.report.format = format;
  draft.settle_kind(format == Format::ncol ? std::nullopt : konect, options);
  const RowFindings findings =
      read_edge_rows(stream, layout.delimiter, draft, edge_row_parser(layout, top));
  findings.marks.check(layout.delimiter);
  draft.report.skipped_rows = findings.skipped;
  const std::size_t first_data_line = top.header.line != 0 ? top.header.line
                                      : top.body.empty()   ? 0
                                                           : top.body[0].line;
  settle_undecided(findings.undecided, layout, first_data_line, draft);
  settle_header(top, layout, draft);
  refuse_look_alikes(draft.names.texts);
  if (options.columns.empty() && !options.bipartite) refuse_lopsided_names(top.body, layout);
  if (plain && !options.header && top.evidence == HeaderEvidence::none) {
    refuse_opening_counts(draft.edges, first_data_line);
  }
  report_layout(layout, top, findings, draft);
  return draft;
}

}  // namespace spinodal::io
