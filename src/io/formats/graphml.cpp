// GraphML. Nested graphs are flattened, and yEd's labels count as labels.
#include <unordered_map>

#include "io/formats/xml.hpp"
#include "io/readers.hpp"
#include "io/stream/bad_line.hpp"
#include "io/stream/text.hpp"

namespace spinodal::io {
namespace {

/// Blanks belong to a value, unless it stands on a line of its own and they only indent it.
std::string_view without_indent(std::string_view text) {
  return text.starts_with('\n') ? trimmed(text) : text;
}

class GraphmlReader {
 public:
  explicit GraphmlReader(const InputOptions& options) : graph_(options) {}

  DeclaredGraph read(TextStream& stream) && {
    read_xml(stream, "graphml",
             {[&](const XmlElement& element) { open(element); },
              [&](std::string_view name, std::string_view text, std::size_t line) {
                close(name, text, line);
              }});
    return std::move(graph_);
  }

 private:
  void open(const XmlElement& element) {
    if (data_depth_ > 0) {
      ++data_depth_;
      has_markup_ = true;
    } else if (element.name == "data") {
      data_depth_ = 1;
      has_markup_ = false;
      const auto key = keys_.find(std::string(element["key"]));
      key_ = key == keys_.end() ? XmlKey{std::string(element["key"])} : key->second;
    } else if (element.name == "node") {
      owners_.push_back(graph_.declare(element["id"], element.line));
      for (const auto& [key, value] : node_defaults_) set(key, value, element.line);
    } else if (element.name == "edge") {
      add_edge(element);
    } else if (element.name == "key") {
      const std::string_view name = element["attr.name"];
      key_ = {std::string(name.empty() ? element["id"] : name), element["attr.type"] == "string"};
      keys_[std::string(element["id"])] = key_;
      key_domain_ = element["for"].empty() ? "all" : element["for"];
    } else if (element.name == "graph") {
      if (owners_.empty() && ++graphs_ > 1)
        fail(element.line, "the file holds more than one graph");
      const std::string_view stated = element["edgedefault"];
      directed_.push_back(stated.empty() ? directed_.back() : stated == "directed");
      owners_.push_back(owned_by_graph);
    } else if (element.name == "hyperedge") {
      fail(element.line, "a hyperedge is not an edge between two nodes");
    }
  }

  void add_edge(const XmlElement& element) {
    const std::string_view own = element["directed"];
    const DeclaredGraph::Index from = graph_.mention(element["source"], element.line);
    graph_.add_edge(from, graph_.mention(element["target"], element.line),
                    own.empty() ? bool{directed_.back()} : is_among(own, "true 1"));
    owners_.push_back(owned_by_edge);
    for (const auto& [key, value] : edge_defaults_) set(key, value, element.line);
  }

  void set(const XmlKey& key, std::string_view text, std::size_t line) {
    const DeclaredGraph::Index owner = owners_.empty() ? owned_by_graph : owners_.back();
    const AttributeValue value{key.is_text ? without_indent(text) : trimmed(text), key.is_text};
    if (owner == owned_by_edge) graph_.set_edge_attribute(key.name, value, line);
    if (owner < owned_by_edge) graph_.set_node_attribute(owner, key.name, value);
  }

  void close(std::string_view name, std::string_view text, std::size_t line) {
    if (data_depth_ > 0) {
      if (--data_depth_ == 0 && !(has_markup_ && trimmed(text).empty())) set(key_, text, line);
      if (name == "NodeLabel" && !trimmed(text).empty()) set({"label", true}, trimmed(text), line);
    } else if (name == "default") {
      if (is_among(key_domain_, "node all") && graph_.uses_node_key(key_.name))
        node_defaults_.emplace_back(key_, text);
      if (is_among(key_domain_, "edge all") && graph_.uses_edge_key(key_.name))
        edge_defaults_.emplace_back(key_, text);
    } else if (name == "edge" || name == "node" || name == "graph") {
      owners_.pop_back();
      if (name == "graph") directed_.pop_back();
    }
  }

  static constexpr DeclaredGraph::Index owned_by_graph = no_node;
  static constexpr DeclaredGraph::Index owned_by_edge = no_node - 1;

  DeclaredGraph graph_;
  std::unordered_map<std::string, XmlKey> keys_;
  XmlKey key_;  ///< Of the open <key> or <data>.
  std::string key_domain_;
  std::vector<std::pair<XmlKey, std::string>> node_defaults_;
  std::vector<std::pair<XmlKey, std::string>> edge_defaults_;
  std::vector<DeclaredGraph::Index> owners_;  ///< The open graphs, nodes and edges.
  std::vector<bool> directed_{false};         ///< The default of each open graph.
  std::size_t data_depth_ = 0;
  bool has_markup_ = false;  ///< Whether the open <data> holds elements.
  std::size_t graphs_ = 0;
};

}  // namespace

DeclaredGraph read_graphml(TextStream& stream, const InputOptions& options) {
  return GraphmlReader(options).read(stream);
}

}  // namespace spinodal::io
