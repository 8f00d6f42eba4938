// The names of the formats, and how a file is recognised.
#include <algorithm>
#include <array>
#include <format>
#include <set>

#include "io/formats/ucinet_header.hpp"
#include "io/readers.hpp"
#include "io/stream/bad_line.hpp"
#include "io/stream/compression.hpp"
#include "io/stream/text.hpp"
#include "spinodal/output.hpp"
#include "text/join.hpp"

namespace spinodal {
namespace {

constexpr std::array<std::string_view, 18> format_words{
    "edges", "matrix", "metis", "mtx",  "pajek", "gml", "graphml", "gexf",      "dot",
    "ncol",  "lgl",    "sif",   "json", "gdf",   "dl",  "adjlist", "multiplex", "mpx"};

/// The start of the text in lower case, without comments, and with spaces for line ends.
std::string opening_words(std::string_view head) {
  constexpr std::size_t enough = 2000;
  std::string words;
  while (!head.empty() && words.size() < enough) {
    head.remove_prefix(std::min(head.find_first_not_of(" \t\n"), head.size()));
    if (const std::size_t end = head.starts_with("/*") ? head.find("*/") : 0;
        end != 0 && end != std::string_view::npos) {
      head.remove_prefix(end + 2);
      continue;
    }
    const std::string_view line = io::trimmed(io::take_line(head));
    if (line.empty() || io::is_comment_mark(line[0]) || line.starts_with("//")) continue;
    words += io::lower_case(line.substr(0, enough)) + ' ';
  }
  return words;
}

/// Whether the text opens with the keyword, and has the bracket within the next few words.
bool opens_with(std::string_view text, std::string_view keyword, char bracket, int words) {
  if (!text.starts_with(keyword)) return false;
  text.remove_prefix(keyword.size());
  if (text.empty() || (!io::is_blank(text[0]) && text[0] != bracket)) return false;
  std::string_view between = text.substr(0, text.find(bracket));
  if (between.size() == text.size()) return false;
  if (words > 0 && io::trimmed(between).starts_with('"')) return true;
  for (int word = 0; word < words; ++word) io::take_word(between);
  return io::trimmed(between).empty();
}

/// Settings such as Creator "x" or Version 1 may come before the graph.
bool opens_gml(std::string_view text) {
  if (text.starts_with("creator \"") || opens_with(text, "graph", '[', 0)) return true;
  return io::is_among(io::take_word(text), "creator version comment") &&
         (text.contains(" graph [") || text.contains(" graph["));
}

/// "DL" and then a phrase of its header, since DL may also be the name of a node.
bool opens_dl(std::string_view text) {
  if (io::take_dl_word(text, 1) != "dl") return false;
  const bool has_data = text.contains("data:") || text.contains('=');
  text = text.substr(0, text.find('"'));
  const std::string_view word = io::take_dl_word(text, 1).value_or("");
  return has_data && io::is_among(word.substr(0, word.find(':')),
                                  "n nr nc nm format labels row col column diagonal title");
}

/// An object with a key in quotes, or a list of objects.
bool opens_json(std::string_view text) {
  if (text.starts_with('[')) text = io::trimmed(text.substr(1));
  return text.starts_with('{') && io::trimmed(text.substr(1)).starts_with('"');
}

/// networkx writes the command, the time and the name of the graph.
bool has_networkx_heading(std::string_view head) {
  return io::take_line(head).starts_with('#') && head.starts_with("# GMT ");
}

/// Lists of "neighbour [weight]", each below a line "# node", where some node heads a list and is
/// a neighbour too. An edge list with comments of one word has no such thing.
bool resembles_lgl(std::string_view head) {
  std::set<std::string_view> heading;
  std::set<std::string_view> listed;
  for (std::size_t count = 0; !head.empty() && count < 10'000; ++count) {
    std::string_view line = io::take_line(head);
    const bool heads = line.starts_with("# ");
    line.remove_prefix(heads ? 2 : 0);
    const std::string_view name = io::take_word(line);
    line = io::trimmed(line);
    if (!line.empty() && (heads || !io::to_number(line))) return false;
    if (!heads && heading.empty()) return false;
    (heads ? heading : listed).insert(name);
  }
  return heading.size() > 1 &&
         std::ranges::any_of(heading, [&](auto name) { return listed.contains(name); });
}

/// Two of multinet's headings, or the one that states its type. Others are comments in a table.
bool has_mpx_headings(std::string_view head) {
  constexpr std::array<std::string_view, 8> headings{
      "#TYPE",     "#VERSION", "#LAYERS",           "#ACTORS",
      "#VERTICES", "#EDGES",   "#ACTOR ATTRIBUTES", "#EDGE ATTRIBUTES"};
  if (io::trimmed(head).find_first_of("#-") != 0 || !head.contains(',')) return false;
  int found = 0;
  while (!head.empty() && found < 2) {
    const std::string_view line = io::trimmed(io::take_line(head));
    if (line == "#TYPE multiplex" || line == "#TYPE multilayer") return true;
    found += line.starts_with('#') && std::ranges::contains(headings, line) ? 1 : 0;
  }
  return found == 2;
}

/// These would otherwise be split into columns.
void refuse_unread_formats(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 8> openings{
      {{"(tlp ", "Tulip"},
       {"*node data", "VNA"},
       {"*node properties", "VNA"},
       {"*tie data", "VNA"},
       {"leda.graph", "LEDA"},
       {">>graph6<<", "graph6"},
       {">>sparse6<<", "sparse6"},
       {"@nodes", "LEMON"}}};
  const auto refuse = [](std::string_view name) {
    io::fail(1,
             "this is a {} file, which is not read; save the graph as an edge list, GraphML or GML",
             name);
  };
  for (const auto& [opening, name] : openings) {
    if (text.starts_with(opening)) refuse(name);
  }
  // The problem line gives the counts of nodes and edges, and comments may come before it.
  const std::size_t problem = text.starts_with("c ") ? text.find(" p ") : 0;
  text.remove_prefix(std::min(problem, text.size()));
  if (io::take_word(text) == "p" &&
      io::is_among(io::take_word(text), "edge edges sp col max min tw cep") &&
      io::to_count(io::take_word(text)) && io::to_count(io::take_word(text))) {
    refuse("DIMACS");
  }
}

std::optional<Format> format_by_content(std::string_view head) {
  if (io::lower_case(io::trimmed(head).substr(0, 15)).find("%matrixmarket") <= 1)
    return Format::matrix_market;
  const std::string opening = opening_words(head);
  std::string_view text = opening;
  if (text.starts_with('<')) {
    if (head.contains("<graphml")) return Format::graphml;
    if (head.contains("<gexf")) return Format::gexf;
    if (text.starts_with("<?xml") || text.starts_with("<!doctype") || text.starts_with("<html") ||
        text.starts_with("<graph ")) {
      io::fail(1, "this is XML or HTML, but neither GraphML nor GEXF");
    }
  }
  for (const std::string_view word :
       {"*vertices", "*network", "*partition", "*vector", "*edges", "*arcs"}) {
    if (text.starts_with(word)) return Format::pajek;
  }
  if (text.starts_with("nodedef>") || text.starts_with("edgedef>")) return Format::gdf;
  if (opens_gml(text)) return Format::gml;
  if (opens_json(text)) return Format::json;
  if (text.starts_with("dl") && opens_dl(text)) return Format::dl;
  if (has_networkx_heading(head)) return Format::adjlist;
  if (has_mpx_headings(head)) return Format::mpx;
  refuse_unread_formats(text);
  if (text.starts_with("strict ")) text.remove_prefix(7);
  if (opens_with(text, "graph", '{', 1) || opens_with(text, "digraph", '{', 1)) return Format::dot;
  return std::nullopt;
}

/// Tables go by .net and .json too, so those extensions need the consent of the content.
std::optional<Format> format_by_extension(const std::string& extension, std::string_view head) {
  constexpr std::array<std::pair<std::string_view, Format>, 13> extensions{
      {{".metis .graph", Format::metis},
       {".mtx", Format::matrix_market},
       {".paj", Format::pajek},
       {".gml", Format::gml},
       {".graphml", Format::graphml},
       {".gexf", Format::gexf},
       {".dot .gv", Format::dot},
       {".lgl", Format::lgl},
       {".sif", Format::sif},
       {".gdf", Format::gdf},
       {".dl", Format::dl},
       {".mpx", Format::mpx},
       {".adjlist", Format::adjlist}}};
  if (extension == ".ncol") return Format::ncol;
  if (extension == ".net" && io::lower_case(head).contains("*vertices")) return Format::pajek;
  if (extension == ".json" && io::trimmed(head).find_first_of("[{") == 0) return Format::json;
  for (const auto& [endings, format] : extensions) {
    if (io::is_among(extension, endings)) return format;
  }
  return std::nullopt;
}

}  // namespace

std::span<const std::string_view> format_names() {
  return format_words;
}

std::string_view format_name(Format format) {
  return format_words.at(static_cast<std::size_t>(format));
}

Format parse_format(std::string_view word) {
  const auto* found = std::ranges::find(format_words, word);
  if (found == format_words.end()) {
    throw UsageError(std::format("there is no format {}; the formats are {}", io::shown(word),
                                 joined(format_words, ", ")));
  }
  return static_cast<Format>(found - format_words.begin());
}

bool names_unwritten_format(const OutputFile& file) {
  // An edge list is an NCOL file as it stands.
  const std::optional<Format> format = format_by_extension(file.extension(), {});
  return format && format != Format::ncol && !is_graph_file(file);
}

Format io::guess_format(const std::string& path, const TextStream& stream) {
  if (const auto format = format_by_content(stream.head())) return *format;
  const std::string extension = Extensions(path).format;
  if (const auto format = format_by_extension(extension, stream.head())) return *format;
  if (extension == ".tgf")
    fail(0, "{} files are not read; save the graph as an edge list, GraphML or GML", extension);
  return resembles_lgl(stream.head()) ? Format::lgl : Format::edges;
}

}  // namespace spinodal
