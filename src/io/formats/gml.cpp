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
  GmlReader(TextStream& stream, const InputOptions& options) : cursor_(stream), graph_(options) {}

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
  struct Value {
    std::string text;
    bool quoted = false;
  };
  struct Attribute {
    std::string key;
    Value value;
    bool nested = false;
  };

  std::string word() {
    std::string text;
    while (static_cast<unsigned char>(cursor_.peek()) > ' ' &&
           !std::string_view("[]\"").contains(cursor_.peek())) {
      cursor_.take_into(text);
    }
    return text;
  }

  Value value_of(const std::string& key) {
    const std::size_t line = cursor_.line();
    if (!cursor_.take_if('"')) {
      std::string text = word();
      if (text.empty()) fail(line, "the key {} has no value", shown(key));
      return {std::move(text)};
    }
    std::string text;
    while (!cursor_.take_if('"')) {
      if (cursor_.peek() == 0) fail(line, "a quote is not closed");
      cursor_.take_into(text);
    }
    return {without_entities(text), true};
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
        Value value = value_of(key);
        on_value(std::move(key), std::move(value));
      }
    }
  }

  void skip_list(std::size_t depth) {
    read_list(depth, [](auto&&...) {}, [&](const std::string&) { skip_list(depth + 1); });
  }

  /// Inner lists are flattened, so that "graphics [ x 1 ]" gives graphics_x.
  void read_attributes(std::size_t depth, const std::string& prefix) {
    read_list(
        depth,
        [&](std::string key, Value value) {
          attributes_.push_back({std::move(key.insert(0, prefix)), std::move(value), depth > 2});
        },
        [&](const std::string& key) {
          if (graph_.options().attributes == KeptAttributes::none) return skip_list(depth + 1);
          read_attributes(depth + 1, prefix + key + '_');
        });
  }

  void read_graph() {
    const auto on_value = [&](const std::string& key, const Value& value) {
      if (key == "directed" && is_true(value)) graph_.direct_edges_by_default();
    };
    read_list(1, on_value, [&](const std::string& key) {
      if (key != "node" && key != "edge") return skip_list(2);
      const std::size_t line = cursor_.line();
      attributes_.clear();
      read_attributes(2, {});
      key == "node" ? add_node(line) : add_edge(line);
    });
  }

  static bool is_true(const Value& value) { return declares_arc(value.text) != false; }

  std::string_view required(std::string_view key, std::size_t line) {
    const auto found = std::ranges::find(attributes_, key, &Attribute::key);
    if (found == attributes_.end()) fail(line, "the key {} is missing", shown(key));
    return found->value.text;
  }

  void add_node(std::size_t line) {
    const DeclaredGraph::Index node = graph_.declare(required("id", line), line);
    for (const auto& [key, value, nested] : attributes_) {
      if (key != "id") graph_.set_node_attribute(node, key, {value.text, value.quoted});
    }
  }

  /// Gephi gives each edge a direction of its own.
  void add_edge(std::size_t line) {
    const auto stated = std::ranges::find(attributes_, "directed", &Attribute::key);
    const DeclaredGraph::Index from = graph_.mention(required("source", line), line);
    graph_.add_edge(
        from, graph_.mention(required("target", line), line),
        stated == attributes_.end() ? std::nullopt : std::optional(is_true(stated->value)));
    for (const auto& [key, value, nested] : attributes_) {
      if (key == "source" || key == "target" || key == "directed") continue;
      if (nested || key == "id" || key == "key") {
        graph_.carry_edge_attribute(graph_.edge_count() - 1, key, {value.text, value.quoted});
      } else {
        graph_.set_edge_attribute(key, {value.text, value.quoted}, line);
      }
    }
  }

  Cursor cursor_;
  DeclaredGraph graph_;
  std::vector<Attribute> attributes_;
};

}  // namespace

DeclaredGraph read_gml(TextStream& stream, const InputOptions& options) {
  return GmlReader(stream, options).read();
}

}  // namespace spinodal::io
