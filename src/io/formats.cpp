
#include <algorithm>
#include <array>
#include <format>

#include "io/readers.hpp"
#include "io/stream/bad_line.hpp"
#include "io/stream/compression.hpp"
#include "io/stream/text.hpp"
#include "spinodal/output.hpp"
#include "text/join.hpp"

namespace spinodal {
namespace {

constexpr std::array<std::string_view, 12> format_words{"edges", "matrix", "metis",   "mtx",
                                                        "pajek", "gml",    "graphml", "gexf",
                                                        "dot",   "ncol",   "lgl",     "sif"};

/// The start of the text in lower case, without comment lines, and with spaces for line ends.
std::string opening_words(std::string_view head) {
  constexpr std::size_t enough = 2000;
  std::string words;
  while (!head.empty() && words.size() < enough) {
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

std::optional<Format> format_by_content(std::string_view head) {
  if (io::lower_case(head.substr(0, 15)).find("%matrixmarket") <= 1) return Format::matrix_market;
  const std::string opening = opening_words(head);
  std::string_view text = opening;
  if (text.starts_with('<')) {
    if (head.find("<graphml") != std::string_view::npos) return Format::graphml;
    if (head.find("<gexf") != std::string_view::npos) return Format::gexf;
    if (text.starts_with("<?xml") || text.starts_with("<!doctype") || text.starts_with("<html")) {
      io::fail(1, "this is XML or HTML, but neither GraphML nor GEXF");
    }
  }
  if (text.starts_with("*vertices") || text.starts_with("*network")) return Format::pajek;
  if (text.starts_with("creator \"") || opens_with(text, "graph", '[', 0)) return Format::gml;
  if (text.starts_with("strict ")) text.remove_prefix(7);
  if (opens_with(text, "graph", '{', 1) || opens_with(text, "digraph", '{', 1)) return Format::dot;
  if (text.starts_with("{\"") || text.starts_with("{ \"") || text.starts_with("[{") ||
      text.starts_with("[ {")) {
    io::fail(1, "this is JSON; save the graph as an edge list, GraphML or GML");
  }
  return std::nullopt;
}

/// Edge lists go by .net too, so that extension needs the consent of the content.
std::optional<Format> format_by_extension(const std::string& extension, std::string_view head) {
  constexpr std::array<std::pair<std::string_view, Format>, 9> extensions{
      {{".metis .graph", Format::metis},
       {".mtx", Format::matrix_market},
       {".paj", Format::pajek},
       {".gml", Format::gml},
       {".graphml", Format::graphml},
       {".gexf", Format::gexf},
       {".dot .gv", Format::dot},
       {".lgl", Format::lgl},
       {".sif", Format::sif}}};
  if (extension == ".ncol") return Format::ncol;
  if (extension == ".net" && io::lower_case(head).find("*vertices") != std::string::npos)
    return Format::pajek;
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
  return format_by_extension(Extensions(path).format, stream.head()).value_or(Format::edges);
}

}  // namespace spinodal
