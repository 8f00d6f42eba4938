// GML: lists of "key value", where a value is a number, a string, or a list in brackets.
// docs/input.md says why igraph's reader does not serve.
#include <algorithm>

#include "io/readers.hpp"
#include "io/stream/cursor.hpp"
#include "io/stream/text.hpp"
#include "io/stream/unicode.hpp"

namespace spinodal::io {
namespace {

class GmlReader {
 public:
  explicit GmlReader(TextStream& stream) : cursor_(stream) {}

  DeclaredGraph read() && {
    std::size_t graphs = 0;
    read_list(
        0, [](auto&&...) {},
        [&](const std::string& key) {
          if (key != "graph") return skip_list(1);
          if (++graphs > 1) fail(cursor_.line(), "the file holds more than one graph");
          read_graph();
        });
    if (graphs == 0) fail(0, "there is no 'graph [ ... ]'");
    return std::move(graph_);
  }

 private:
  using Attribute = std::pair<std::string, std::string>;

  std::string word() {
    std::string text;
    while (static_cast<unsigned char>(cursor_.peek()) > ' ' &&
           std::string_view("[]\"").find(cursor_.peek()) == std::string_view::npos) {
      cursor_.take_into(text);
    }
    return text;
  }

  std::string value_of(const std::string& key) {
    const std::size_t line = cursor_.line();
    if (!cursor_.take_if('"')) {
      std::string text = word();
      if (text.empty()) fail(line, "the key {} has no value", shown(key));
      return text;
    }
    std::string text;
    while (!cursor_.take_if('"')) {
      if (cursor_.peek() == 0) fail(line, "a quote is not closed");
      cursor_.take_into(text);
    }
    return without_entities(text);
  }

  /// Reads up to the closing bracket. on_list(key) must read the inner list.
  template <class OnValue, class OnList>
  void read_list(std::size_t depth, OnValue on_value, OnList on_list) {
    refuse_deep_nesting(depth, cursor_.line());
    for (cursor_.skip_space(); depth == 0 ? cursor_.peek() != 0 : !cursor_.take_if(']');
         cursor_.skip_space()) {
      if (cursor_.peek() == 0) fail(cursor_.line(), "the file ends before a list is closed");
      std::string key = word();
      if (key.empty() || to_number(key)) {
        fail(cursor_.line(), "expected a key, found {}",
             shown(key.empty() ? std::string{cursor_.peek()} : key));
      }
      cursor_.skip_space();
      if (cursor_.take_if('[')) {
        on_list(key);
      } else {
        std::string value = value_of(key);
        on_value(std::move(key), std::move(value));
      }
    }
  }

  void skip_list(std::size_t depth) {
    read_list(depth, [](auto&&...) {}, [&](const std::string&) { skip_list(depth + 1); });
  }

  void read_graph() {
    const auto on_value = [&](const std::string& key, const std::string& value) {
      if (key == "directed" && !is_among(lower_case(value), "0 false")) graph_.direct_all_edges();
    };
    read_list(1, on_value, [&](const std::string& key) {
      if (key != "node" && key != "edge") return skip_list(2);
      const std::size_t line = cursor_.line();
      attributes_.clear();
      read_list(
          2,
          [&](std::string name, std::string value) {
            attributes_.emplace_back(std::move(name), std::move(value));
          },
          [&](const std::string&) { skip_list(3); });
      key == "node" ? add_node(line) : add_edge(line);
    });
  }

  std::string_view required(std::string_view key, std::size_t line) {
    const auto found = std::ranges::find(attributes_, key, &Attribute::first);
    if (found == attributes_.end()) fail(line, "the key {} is missing", shown(key));
    return found->second;
  }

  void add_node(std::size_t line) {
    const DeclaredGraph::Index node = graph_.declare(required("id", line), line);
    for (const auto& [key, value] : attributes_) graph_.set_node_attribute(node, key, value);
  }

  void add_edge(std::size_t line) {
    const DeclaredGraph::Index from = graph_.mention(required("source", line), line);
    graph_.add_edge(from, graph_.mention(required("target", line), line), false);
    for (const auto& [key, value] : attributes_) {
      if (!is_among(key, "source target id key"))
        graph_.set_edge_attribute(graph_.edge_count() - 1, key, value, line);
    }
  }

  Cursor cursor_;
  DeclaredGraph graph_;
  std::vector<Attribute> attributes_;
};

}  // namespace

DeclaredGraph read_gml(TextStream& stream) {
  return GmlReader(stream).read();
}

}  // namespace spinodal::io
