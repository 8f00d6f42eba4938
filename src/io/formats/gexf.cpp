// Gephi's GEXF. A dynamic graph is read as the union of its states.
#include <unordered_map>

#include "io/formats/xml.hpp"
#include "io/readers.hpp"
#include "io/stream/text.hpp"

namespace spinodal::io {
namespace {

class GexfReader {
 public:
  DeclaredGraph read(TextStream& stream) && {
    read_xml(stream, "gexf", {[&](const XmlElement& element) { open(element); }, [](auto&&...) {}});
    return std::move(graph_);
  }

 private:
  void open(const XmlElement& element) {
    if (element.name == "graph") {
      directed_ = element["defaultedgetype"] == "directed";
    } else if (element.name == "attributes") {
      in_edge_ = element["class"] == "edge";
    } else if (element.name == "attribute") {
      titles_[in_edge_ ? 1 : 0][std::string(element["id"])] = element["title"];
    } else if (element.name == "node") {
      in_edge_ = false;
      node_ = graph_.declare(element["id"], element.line);
      graph_.set_node_attribute(node_, "label", element["label"]);
    } else if (element.name == "edge") {
      in_edge_ = true;
      add_edge(element);
    } else if (element.name == "attvalue") {
      set_attribute(element);
    }
  }

  void add_edge(const XmlElement& element) {
    const std::string_view type = element["type"];
    const DeclaredGraph::Index from = graph_.mention(element["source"], element.line);
    graph_.add_edge(from, graph_.mention(element["target"], element.line),
                    type.empty() ? directed_ : type == "directed");
    if (const std::string_view weight = trimmed(element["weight"]); !weight.empty()) {
      graph_.set_edge_attribute(graph_.edge_count() - 1, "weight", weight, element.line);
    }
  }

  void set_attribute(const XmlElement& element) {
    const std::string id(element["for"].empty() ? element["id"] : element["for"]);
    const auto& titles = titles_[in_edge_ ? 1 : 0];
    const std::string& key = titles.contains(id) ? titles.at(id) : id;
    if (in_edge_ && graph_.edge_count() > 0) {
      graph_.set_edge_attribute(graph_.edge_count() - 1, key, trimmed(element["value"]),
                                element.line);
    } else if (node_ != no_node && lower_case(key) != "name") {
      graph_.set_node_attribute(node_, key, element["value"]);
    }
  }

  DeclaredGraph graph_;
  std::array<std::unordered_map<std::string, std::string>, 2> titles_;  ///< For nodes, for edges.
  DeclaredGraph::Index node_ = no_node;
  bool in_edge_ = false;
  bool directed_ = false;
};

}  // namespace

DeclaredGraph read_gexf(TextStream& stream) {
  return GexfReader().read(stream);
}

}  // namespace spinodal::io
