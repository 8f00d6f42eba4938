// GraphML. Nested graphs are flattened, and yEd's labels count as labels.
#include <unordered_map>

#include "io/formats/xml.hpp"
#include "io/readers.hpp"
#include "io/stream/bad_line.hpp"
#include "io/stream/text.hpp"
#include "io/tables/column_words.hpp"

namespace spinodal::io {
namespace {

class GraphmlReader {
 public:
  DeclaredGraph read(TextStream& stream) && {
    read_xml(stream, "graphml",
             {[&](const XmlElement& element) { open(element); },
              [&](std::string_view name, std::string_view text, std::size_t line) {
                close(name, text, line);
              }});
    return std::move(graph_);
  }

 private:
  struct Key {
    std::string name;
    bool for_edges = false;
  };

  void open(const XmlElement& element) {
    if (data_depth_ > 0) {
      ++data_depth_;
    } else if (element.name == "data") {
      data_depth_ = 1;
      const auto key = keys_.find(std::string(element["key"]));
      key_ = key == keys_.end() ? Key{std::string(element["key"])} : key->second;
    } else if (element.name == "key") {
      const std::string_view name = element["attr.name"];
      key_ = {std::string(name.empty() ? element["id"] : name),
              element["for"].empty() || is_among(element["for"], "edge all")};
      keys_[std::string(element["id"])] = key_;
    } else if (element.name == "graph") {
      if (owners_.empty() && ++graphs_ > 1)
        fail(element.line, "the file holds more than one graph");
      if (owners_.empty()) directed_ = element["edgedefault"] == "directed";
      owners_.push_back(owned_by_graph);
    } else if (element.name == "node") {
      owners_.push_back(graph_.declare(element["id"], element.line));
    } else if (element.name == "edge") {
      add_edge(element);
    } else if (element.name == "hyperedge") {
      fail(element.line, "a hyperedge is not an edge between two nodes");
    }
  }

  void add_edge(const XmlElement& element) {
    const std::string_view own = element["directed"];
    const DeclaredGraph::Index from = graph_.mention(element["source"], element.line);
    graph_.add_edge(from, graph_.mention(element["target"], element.line),
                    own.empty() ? directed_ : is_among(own, "true 1"));
    if (!default_weight_.empty())
      set_edge_attribute(default_weight_key_, default_weight_, element.line);
    owners_.push_back(owned_by_edge);
  }

  void set_edge_attribute(std::string_view key, std::string_view text, std::size_t line) {
    const std::string_view value = trimmed(text);
    if (!value.empty()) graph_.set_edge_attribute(graph_.edge_count() - 1, key, value, line);
  }

  void close(std::string_view name, std::string_view text, std::size_t line) {
    const DeclaredGraph::Index owner = owners_.empty() ? owned_by_graph : owners_.back();
    if (data_depth_ > 0) {
      const bool is_value = --data_depth_ == 0;
      if (owner == owned_by_edge && is_value) set_edge_attribute(key_.name, text, line);
      if (owner < owned_by_edge && !trimmed(text).empty() && (is_value || name == "NodeLabel")) {
        graph_.set_node_attribute(owner, is_value ? key_.name : "label", trimmed(text));
      }
    } else if (name == "default") {
      if (!key_.for_edges || weight_rank(key_.name) <= weight_rank(default_weight_key_)) return;
      default_weight_key_ = key_.name;
      default_weight_ = text;
    } else if (is_among(name, "graph node edge")) {
      owners_.pop_back();
    }
  }

  static constexpr DeclaredGraph::Index owned_by_graph = no_node;
  static constexpr DeclaredGraph::Index owned_by_edge = no_node - 1;

  DeclaredGraph graph_;
  std::unordered_map<std::string, Key> keys_;
  Key key_;  ///< Of the open <key> or <data>.
  std::string default_weight_key_;
  std::string default_weight_;
  std::vector<DeclaredGraph::Index> owners_;  ///< The open graphs, nodes and edges.
  std::size_t data_depth_ = 0;
  std::size_t graphs_ = 0;
  bool directed_ = false;
};

}  // namespace

DeclaredGraph read_graphml(TextStream& stream) {
  return GraphmlReader().read(stream);
}

}  // namespace spinodal::io
