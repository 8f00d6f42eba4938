// GDF, of GUESS and Gephi: a table of nodes below "nodedef>", and one of edges below "edgedef>".
// Each heading declares its columns as "name [TYPE] [default VALUE]".
#include <algorithm>
#include <ranges>

#include "io/readers.hpp"
#include "io/stream/bad_line.hpp"
#include "io/stream/text.hpp"
#include "io/tables/head.hpp"

namespace spinodal::io {
namespace {

/// Takes a field in single or double quotes off the text, if one is there. Writers often leave a
/// quote inside unescaped, so only one that a comma or the end follows closes the field.
std::optional<std::string> take_gdf_quoted(std::string_view& text) {
  if (!text.starts_with('\'') && !text.starts_with('"')) return std::nullopt;
  const char quote = text[0];
  std::string field;
  for (std::size_t at = 1; at < text.size(); ++at) {
    const std::string_view rest = text.substr(at + 1);
    if ((text[at] == '\\' || text[at] == quote) && rest.starts_with(quote)) {
      ++at;
    } else if (const std::size_t next = text[at] == quote ? rest.find_first_not_of(" \t") : 0;
               text[at] == quote && (next == std::string_view::npos || rest[next] == ',')) {
      text = rest.substr(std::min(next, rest.size()));
      return field;
    }
    field += text[at];
  }
  return std::nullopt;
}

Cells gdf_fields(std::string_view text, std::size_t line) {
  Cells fields;
  for (;; text.remove_prefix(1)) {
    text = trimmed(text);
    if (auto quoted = take_gdf_quoted(text)) {
      fields.push_back(std::move(*quoted));
    } else {
      if (text.starts_with('"')) fail(line, "a quote is not closed");
      const std::string_view field = text.substr(0, text.find(','));
      fields.emplace_back(trimmed(field));
      text.remove_prefix(field.size());
    }
    if (text.empty()) return fields;
  }
}

std::string_view unquoted(std::string_view text) {
  text = trimmed(text);
  const bool quoted =
      text.size() > 1 && (text[0] == '"' || text[0] == '\'') && text.back() == text[0];
  return quoted ? text.substr(1, text.size() - 2) : text;
}

struct GdfColumn {
  std::string name;
  bool is_text = false;
  std::string fallback{};
};

GdfColumn gdf_column(std::string_view text) {
  GdfColumn column;
  constexpr std::string_view keyword = " default ";
  if (const std::size_t at = lower_case(text).find(keyword); at != std::string::npos) {
    column.fallback = unquoted(text.substr(at + keyword.size()));
    text = trimmed(text.substr(0, at));
  }
  if (const std::size_t blank = text.find_last_of(" \t"); blank != std::string_view::npos) {
    std::string type = lower_case(text.substr(blank + 1));
    type.resize(std::min(type.size(), type.find('(')));
    column.is_text = is_among(type, "varchar char text string");
    if (column.is_text ||
        is_among(
            type,
            "int integer tinyint smallint bigint long float double real bool boolean bit date"))
      text = text.substr(0, blank);
  }
  column.name = unquoted(text);
  return column;
}

class GdfReader {
 public:
  explicit GdfReader(const InputOptions& options) : graph_(options) {
    graph_.leave_direction_open();
  }

  DeclaredGraph read(TextStream& stream) && {
    for (LineReader lines(stream); lines.next();) {
      const std::string_view text = trimmed(lines.line());
      const std::string start = lower_case(text.substr(0, 8));
      if (start == "nodedef>" || start == "edgedef>") {
        start_table(start == "edgedef>", text.substr(start.size()), lines.number());
      } else if (text.empty() || text.starts_with("# ") ||
                 (columns_.empty() && is_comment_mark(text[0]))) {
        ++graph_.report().skipped_rows;
      } else {
        read_row(gdf_fields(text, lines.number()), lines.number());
      }
    }
    return std::move(graph_);
  }

 private:
  void start_table(bool of_edges, std::string_view heading, std::size_t line) {
    of_edges_ = of_edges;
    columns_.clear();
    // A name may be in quotes, with its type after them.
    for (const auto part : heading | std::views::split(','))
      columns_.push_back(gdf_column(trimmed(std::string_view(part))));
    if (columns_.size() < id_count()) fail(line, "the heading lacks the columns of nodes");
    direction_ =
        std::ranges::find(columns_, "directed",
                          [](const GdfColumn& column) { return lower_case(column.name); }) -
        columns_.begin();
  }

  [[nodiscard]] std::size_t id_count() const { return of_edges_ ? 2 : 1; }

  void read_row(Cells fields, std::size_t line) {
    if (columns_.empty()) fail(line, "expected a heading that starts with nodedef> or edgedef>");
    while (fields.size() > columns_.size() && fields.back().empty()) fields.pop_back();
    if (fields.size() > columns_.size()) {
      fail(line, "the row has {} fields, but its header has {}; quote any field that holds a comma",
           fields.size(), columns_.size());
    }
    fields.resize(columns_.size());
    for (std::size_t at = id_count(); at < fields.size(); ++at) {
      if (fields[at].empty() || fields[at] == "null") fields[at] = columns_[at].fallback;
    }
    of_edges_ ? add_edge(fields, line) : add_node(fields, line);
  }

  /// The first column, `name`, is the id.
  void add_node(const Cells& fields, std::size_t line) {
    const DeclaredGraph::Index node = graph_.declare_if_new(fields[0], line);
    for (std::size_t at = 1; at < fields.size(); ++at) {
      if (!fields[at].empty())
        graph_.set_node_attribute(node, columns_[at].name, {fields[at], columns_[at].is_text});
    }
  }

  void add_edge(const Cells& fields, std::size_t line) {
    const auto direction = static_cast<std::size_t>(direction_);
    const std::string_view stated =
        direction < fields.size() ? std::string_view(fields[direction]) : "";
    if (!stated.empty() && !declares_arc(stated))
      fail(line, "expected true or false, found {}", shown(stated));
    const DeclaredGraph::Index from = graph_.declare_if_new(fields[0], line);
    graph_.add_edge(from, graph_.declare_if_new(fields[1], line), declares_arc(stated));
    for (std::size_t at = 2; at < fields.size(); ++at) {
      if (at != direction && !fields[at].empty())
        graph_.set_edge_attribute(columns_[at].name, {fields[at], columns_[at].is_text}, line);
    }
  }

  DeclaredGraph graph_;
  std::vector<GdfColumn> columns_;
  std::ptrdiff_t direction_ = 0;  ///< The column `directed`, or past the last.
  bool of_edges_ = false;
};

}  // namespace

DeclaredGraph read_gdf(TextStream& stream, const InputOptions& options) {
  return GdfReader(options).read(stream);
}

}  // namespace spinodal::io
