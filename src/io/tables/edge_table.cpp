// Reading a table of edges, from its head to the doubts that only its last row settles.
#include <algorithm>
#include <format>
#include <map>
#include <mutex>
#include <ranges>

#include "io/readers.hpp"
#include "io/stream/bad_line.hpp"
#include "io/stream/text.hpp"
#include "io/symmetry.hpp"
#include "io/tables/column_words.hpp"
#include "io/tables/edge_rows.hpp"
#include "io/tables/misreadings.hpp"

namespace spinodal::io {
namespace {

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

/// SNAP's opening comments include "# Directed graph". Others write "# Weighted, directed".
std::optional<GraphKind> kind_in_heading(std::string_view head) {
  while (head.starts_with('#')) {
    const std::string line = lower_case(take_line(head).substr(1));
    std::string_view words = line;
    std::optional<GraphKind> kind;
    std::string word = bare_word(take_word(words));
    for (; is_among(word, "directed undirected weighted unweighted signed");
         word = bare_word(take_word(words))) {
      if (word.ends_with("directed"))
        kind = word == "directed" ? GraphKind::directed : GraphKind::undirected;
    }
    if (kind && (word.empty() || line.contains("graph") || line.contains("network"))) return kind;
  }
  return std::nullopt;
}

/// For formats whose third field is a weight by definition, and may be left out.
Layout layout_with_optional_weight(std::size_t most_fields) {
  Layout layout;
  layout.weight = 2;
  layout.weight_name = "column 3";
  layout.most_fields = most_fields;
  if (most_fields > 3) layout.others.emplace_back(3, "time");
  return layout;
}

class EdgeTableReader {
 public:
  EdgeTableReader(const TableTop& top, const Layout& layout, const InputOptions& options)
      : top_(top), layout_(layout), options_(options), rows_(layout, options) {}

  /// `guessed` says that no format vouches for the layout.
  ListedGraph read(TextStream& stream, bool guessed) && {
    findings_ = read_edge_rows(stream, layout_.delimiter, listed_,
                               [this](RowScanner& row, EdgeBatch& batch, RowFindings& findings) {
                                 read_block(row, batch, findings);
                               });
    if (layout_.layer) {
      listed_.layers.emplace();
      for (const ListedLayers& block : std::exchange(block_layers_, {}) | std::views::values)
        listed_.layers->append(block);
    }
    listed_.report.skipped_rows = findings_.skipped;
    confirm_layout(layout_, top_, options_, listed_.edges, listed_.report.notes);
    if (guessed && !options_.header && top_.evidence == HeaderEvidence::none) {
      if (!layout_.layer) refuse_opening_counts(listed_.edges, top_.first_row_line());
      refuse_lone_first_row(top_, listed_.edges);
    }
    const bool last_alone_lacks_weight = findings_.weights + 1 == listed_.edges.from.size() &&
                                         findings_.last_weight_line < findings_.last_line;
    if (guessed && last_alone_lacks_weight) refuse_footer(listed_.edges, findings_.last_line);
    settle_marked_rows();
    settle_header();
    findings_.marks.check(layout_.delimiter);
    refuse_hard_spaces(listed_.names.texts);
    if (options_.columns.empty() && !options_.bipartite) {
      refuse_lopsided_names(top_.body, layout_, findings_.weights > 0);
      refuse_respelled_numbers(listed_);
      refuse_missing_numbers(listed_);
    }
    report();
    return std::move(listed_);
  }

 private:
  void read_block(RowScanner& row, EdgeBatch& batch, RowFindings& findings) {
    ListedLayers layers;
    // Files that were joined end to end repeat their header.
    const bool watch_header = !top_.header.cells.empty() && !to_count(top_.header[0]);
    while (row.next()) {
      const Fields fields = row.fields();
      const bool marked = row.may_be_comment() &&
                          !(fields.size() > 1 && is_hashtag(fields[0]) && is_hashtag(fields[1]));
      if (row.line() < layout_.first_line ||
          (watch_header && std::ranges::equal(fields, top_.header.cells))) {
        if (row.line() != top_.header.line) ++findings.skipped;
      } else if (!marked) {
        rows_.read(fields, row.line(), batch, findings);
        if (layout_.layer) layers.add_edge(fields[*layout_.layer], row.line());
      } else if (fields.size() >= layout_.fewest_fields && fields.size() <= layout_.most_fields) {
        findings.undecided.push_back({{fields.begin(), fields.end()}, row.line()});
      } else {
        ++findings.skipped;
      }
    }
    if (layers.of_edges.empty()) return;
    const std::scoped_lock lock(block_mutex_);
    const std::size_t first_line = layers.line(0);
    block_layers_[first_line] = std::move(layers);
  }

  void add_late(std::span<const Row> rows) {
    EdgeBatch batch;
    for (const Row& row : rows) {
      rows_.read(row, batch, findings_);
      if (layout_.layer) listed_.layers->add_edge(row[*layout_.layer], row.line);
    }
    append_batch(batch, listed_);
  }

  /// Whether "#ai bob" is an edge, if the other rows show it. It is if #ai is a node. It is an edge
  /// that was commented out if ai is a node or a number. Otherwise it is one if bob is a node, or
  /// below the header of a table with a real delimiter.
  [[nodiscard]] std::vector<std::optional<bool>> weigh_marked_rows(
      std::span<const Row> rows) const {
    std::vector<std::string_view> names;
    std::map<std::string_view, std::size_t> partners;
    for (const Row& row : rows) {
      names.append_range(std::array{row[0], row[0].substr(1), row[layout_.to]});
      ++partners[row[layout_.to]];
    }
    const std::vector<bool> used = listed_.in_use(names);
    // Among numbered nodes, "#version 2" is a comment though 2 is a node.
    const bool numbered = listed_.names.texts.texts().size() == 0;
    std::vector<std::optional<bool>> verdicts;
    for (std::size_t at = 0; at < names.size(); at += 3) {
      const std::string_view bare = names[at + 1];
      const bool repeats_header =
          top_.header[0] == bare && top_.header[layout_.to] == names[at + 2];
      const bool commented_out = used[at + 1] || bare.empty() || looks_numeric(bare);
      const bool below_header = layout_.has_header && layout_.delimiter != ' ';
      const bool has_partner = used[at + 2] || partners[names[at + 2]] > 1;
      if (repeats_header || used[at] || listed_.edges.from.empty()) {
        verdicts.emplace_back(!repeats_header);
      } else if (commented_out || (numbered && !below_header)) {
        verdicts.emplace_back(false);
      } else {
        verdicts.push_back(below_header || has_partner ? std::optional(true) : std::nullopt);
      }
    }
    return verdicts;
  }

  /// Once a file is known to hold such edges, so are its undecided rows, below the opening
  /// comments.
  void settle_marked_rows() {
    std::vector<Row> rows = std::move(findings_.undecided);
    listed_.report.skipped_rows +=
        std::erase_if(rows, [&](const Row& row) { return !rows_.is_valid(row); });
    const std::vector<std::optional<bool>> verdicts = weigh_marked_rows(rows);
    const bool has_marked_names = std::ranges::contains(verdicts, true);
    std::vector<Row> edges;
    std::vector<std::size_t> comment_lines;
    for (const auto& [row, verdict] : std::views::zip(rows, verdicts)) {
      const bool opening_remark = layout_.delimiter == ' ' && row.line < top_.first_row_line();
      if (!verdict && !opening_remark && !has_marked_names && options_.header != false) {
        fail(row.line,
             "cannot tell whether {} is an edge or a comment; put a blank after the {} of a "
             "comment, or pass --no-header to read such rows as edges",
             shown(row.cells), row[0][0]);
      }
      if (verdict.value_or(!opening_remark)) {
        edges.push_back(row);
      } else {
        comment_lines.push_back(row.line);
      }
    }
    add_late(edges);
    listed_.report.skipped_rows += comment_lines.size();
    if (!edges.empty()) note("rows that start with # or % read as edges: {}", edges.size());
    if (!comment_lines.empty()) {
      note(
          "rows that start with # or % and have the form of an edge, skipped as comments: {}, from "
          "line {}",
          comment_lines.size(), comment_lines[0]);
    }
  }

  /// Only the whole file can show that a name in the first row is a node.
  void settle_header() {
    using enum HeaderEvidence;
    const Row& row = top_.header;
    if ((top_.evidence == likely || top_.evidence == doubtful) && rows_.is_valid(row) &&
        std::ranges::contains(listed_.in_use(std::array{row[layout_.from], row[layout_.to]}),
                              true)) {
      return add_late({&row, 1});
    }
    if (top_.evidence == doubtful && !lone_pairs_are_rare(listed_.edges, 0))
      refuse_doubtful_header(row);
    listed_.report.header = row.cells;
  }

  void report() {
    InputReport& report = listed_.report;
    const bool has_weights = findings_.weights > 0 && layout_.dictionary_key.empty();
    if (has_weights || !listed_.edges.weights.empty()) report.weight = layout_.weight_name;
    report.layer = layout_.layer_name;
    if (!top_.titles.empty() && layout_.first_line > 1) {
      note("rows skipped as titles: {}, from {}", top_.titles.size(), shown(top_.titles[0].cells));
    }
    if (has_weights && findings_.weights < listed_.edges.from.size())
      note("rows without a weight, which weigh 1: {}",
           listed_.edges.from.size() - findings_.weights);
    if (listed_.names.texts.find("NA") != no_node)
      note("'NA' was read as a node, though it often marks a missing value");
    if (findings_.marks.saw_comma()) note("commas in weights read as decimal marks");
    report.notes.append_range(layout_.notes);
  }

  template <class... Arguments>
  void note(std::format_string<Arguments...> text, Arguments&&... arguments) {
    listed_.report.notes.push_back(std::format(text, std::forward<Arguments>(arguments)...));
  }

  const TableTop& top_;
  const Layout& layout_;
  const InputOptions& options_;
  EdgeRowReader rows_;
  RowFindings findings_;
  ListedGraph listed_;
  std::mutex block_mutex_;
  std::map<std::size_t, ListedLayers> block_layers_;  ///< By the block's first line.
};

/// What a column or a heading says of direction. SNAP calls a graph directed even when it lists
/// every pair both ways. Programs write "Undirected" by default, so --directed overrides it.
std::optional<GraphKind> stated_kind(const ListedGraph& listed, std::optional<GraphKind> heading,
                                     const InputOptions& options) {
  using enum GraphKind;
  std::optional<GraphKind> kind = heading;
  if (!listed.is_arc.empty()) {
    kind = std::ranges::contains(listed.is_arc, true) ? directed : undirected;
  } else if (heading == directed && !options.directed && equals_its_transpose(listed.edges)) {
    return std::nullopt;
  }
  return kind == undirected && options.directed == true ? std::nullopt : kind;
}

}  // namespace

ListedGraph read_table(TextStream& stream, Format format, const InputOptions& options) {
  const TableHead head = split_head(stream);
  const std::optional<GraphKind> konect =
      format == Format::ncol ? std::nullopt : konect_kind(stream.head());
  const std::optional<GraphKind> heading = kind_in_heading(stream.head());
  const bool plain = !konect && format == Format::edges;
  if (plain && holds_matrix(head, options)) return read_matrix(stream, options);

  const TableTop top =
      find_header(head, plain ? options.header : options.header.value_or(false), options);
  Layout layout =
      plain || !options.columns.empty() || !options.weight.empty() || options.wants_layers()
          ? choose_layout(top, head.delimiter, options)
          : layout_with_optional_weight(konect ? 4 : 3);
  layout.first_line = plain || options.header == true ? top.first_line : 1;

  ListedGraph listed = EdgeTableReader(top, layout, options).read(stream, plain);
  listed.report.format = format;
  const std::optional<GraphKind> kind = konect ? konect : stated_kind(listed, heading, options);
  listed.settle_kind(kind, options);
  if (kind == GraphKind::directed) listed.add_opposite_arcs();
  return listed;
}

}  // namespace spinodal::io
