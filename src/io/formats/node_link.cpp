// Node-link JSON: a list of nodes, and a list of links that refer to them. networkx and D3 write it
// flat. Cytoscape, graphology and the JSON Graph Format wrap the same parts in further objects.
#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "io/readers.hpp"
#include "io/stream/bad_line.hpp"
#include "io/stream/limits.hpp"
#include "io/stream/text.hpp"
#include "text/numbers.hpp"

namespace spinodal::io {
namespace {

using JsonValue = nlohmann::json;

/// Writing a value out recurses, so its depth must be bounded.
void refuse_deep_json(const JsonValue& value, std::size_t depth) {
  refuse_deep_nesting(depth, 0);
  if (!value.is_structured()) return;
  for (const JsonValue& part : value) refuse_deep_json(part, depth + 1);
}

JsonValue parsed_json(TextStream& stream) {
  std::string text;
  for (TextBlock block; stream.next_bytes(block);) text += block.text();
  try {
    JsonValue root =
        JsonValue::parse(text, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
    refuse_deep_json(root, 0);
    return root;
  } catch (const JsonValue::parse_error& error) {
    const std::string_view before = std::string_view(text).substr(0, error.byte - 1);
    if (before.size() == text.size()) fail(count_lines(text), "bad JSON: the file ends early");
    const std::size_t start = before.size() - std::min<std::size_t>(before.size(), 20);
    fail(count_lines(before) + 1, "bad JSON near {}",
         shown(std::string_view(text).substr(start, 40)));
  } catch (const JsonValue::out_of_range&) {
    fail(0, "bad JSON: a number is too large");
  }
}

/// The first of the keys that the object has, or else that its wrapper `data` has.
const JsonValue* member(const JsonValue& object, std::string_view keys) {
  for (std::string_view rest = keys; !rest.empty();) {
    const auto found = object.find(take_word(rest));
    if (found != object.end() && !found->is_null()) return &*found;
  }
  const auto data = object.find("data");
  return data != object.end() && data->is_object() ? member(*data, keys) : nullptr;
}

std::string json_text(const JsonValue& value) {
  if (value.is_number_float()) return real_text(value.get<double>());
  return value.is_string() ? value.get<std::string>() : value.dump();
}

/// Calls visit(key, value) for all but the `reserved` keys, and looks inside wrappers.
template <class Visit>
void for_each_json_attribute(const JsonValue& object, std::string_view reserved, Visit visit) {
  if (!object.is_object()) return;
  for (const auto& [key, value] : object.items()) {
    if (value.is_null() || is_among(key, reserved)) continue;
    if (value.is_object() && is_among(key, "data attributes metadata position")) {
      for_each_json_attribute(value, reserved, visit);
    } else {
      const std::string text = json_text(value);
      visit(key, AttributeValue{text, value.is_string()});
    }
  }
}

class NodeLinkReader {
 public:
  explicit NodeLinkReader(const InputOptions& options) : graph_(options) {}

  DeclaredGraph read(const JsonValue& root) && {
    const JsonValue* body = &root;
    const JsonValue* wrapped = member(root, "elements graph");
    if (wrapped != nullptr && !member(root, "links edges")) body = wrapped;
    const JsonValue* links = root.is_array() ? &root : member(*body, "links edges");
    if (links == nullptr || !links->is_array())
      fail(0, "this JSON has no list of 'links' or 'edges', so it is no node-link graph");
    read_direction(member(root, "directed") ? root : *body, body == member(root, "graph"));
    if (const JsonValue* nodes = member(*body, "nodes")) read_nodes(*nodes);
    by_position_ = refer_by_position(*links);
    for (const JsonValue& link : *links) read_link(link);
    return std::move(graph_);
  }

 private:
  /// Only the JSON Graph Format is directed unless it says otherwise.
  void read_direction(const JsonValue& body, bool by_default) {
    const JsonValue* stated = member(body, "directed");
    if (const JsonValue* options = member(body, "options"); options && !stated)
      stated = member(*options, "type");
    if (stated ? declares_arc(json_text(*stated)) == true : by_default)
      graph_.direct_edges_by_default();
    if (stated == nullptr) graph_.leave_direction_open();
  }

  static const JsonValue* id_of(const JsonValue& node) {
    return node.is_object() ? member(node, "id key") : &node;
  }

  void read_nodes(const JsonValue& nodes) {
    if (!nodes.is_structured()) fail(0, "expected a list of 'nodes'");
    for (const auto& [place, node] : nodes.items()) {
      const JsonValue* id = nodes.is_array() ? id_of(node) : nullptr;
      const std::string text = id ? json_text(*id) : place;
      const DeclaredGraph::Index index = graph_.declare(text, 0);
      ids_.add(text);
      for_each_json_attribute(node, member(node, "id") ? "id" : "key",
                              [&](std::string_view key, AttributeValue value) {
                                graph_.set_node_attribute(index, key, value);
                              });
      if (const JsonValue* name = member(node, "name"); name && !id)
        by_name_.emplace(json_text(*name), index);
    }
  }

  /// D3 replaces a reference by the node itself once it has drawn the graph.
  [[nodiscard]] const JsonValue& end_of(const JsonValue& link, std::string_view keys) const {
    const JsonValue* end = member(link, keys);
    if (end != nullptr && end->is_object()) end = member(*end, "id key index name");
    if (end == nullptr) fail(0, "the link {} lacks its {}", shown(link.dump()), take_word(keys));
    return *end;
  }

  /// Older writers refer to a node by its place in the list, even if it has an id.
  [[nodiscard]] bool refer_by_position(const JsonValue& links) const {
    bool all_ids = true;
    for (const JsonValue& link : links) {
      for (const JsonValue* end : {&end_of(link, source_keys), &end_of(link, target_keys)}) {
        if (!end->is_number() || to_count(json_text(*end)).value_or(no_node) >= graph_.node_count())
          return false;
        all_ids = all_ids && ids_.find(json_text(*end)) != no_node;
      }
    }
    return !all_ids;
  }

  DeclaredGraph::Index node_at(const JsonValue& end) {
    if (by_position_) return end.get<DeclaredGraph::Index>();
    const std::string text = json_text(end);
    const auto named = end.is_string() ? by_name_.find(text) : by_name_.end();
    if (named != by_name_.end()) return named->second;
    return ids_.texts().size() == 0 ? graph_.declare_if_new(text, 0) : graph_.mention(text, 0);
  }

  void read_link(const JsonValue& link) {
    std::optional<bool> is_arc;
    if (const JsonValue* stated = member(link, "directed"))
      is_arc = declares_arc(json_text(*stated));
    if (const JsonValue* stated = member(link, "undirected"); stated && *stated == true)
      is_arc = false;
    const DeclaredGraph::Index from = node_at(end_of(link, source_keys));
    graph_.add_edge(from, node_at(end_of(link, target_keys)), is_arc);
    for_each_json_attribute(
        link, member(link, "source") ? "source target directed undirected key" : "from to directed",
        [&](std::string_view key, AttributeValue value) {
          graph_.set_edge_attribute(key, value, 0);
        });
  }

  static constexpr std::string_view source_keys = "source from";
  static constexpr std::string_view target_keys = "target to";

  DeclaredGraph graph_;
  TextTable ids_;
  std::map<std::string, DeclaredGraph::Index> by_name_;  ///< The nodes that have no id.
  bool by_position_ = false;
};

}  // namespace

DeclaredGraph read_node_link(TextStream& stream, const InputOptions& options) {
  return NodeLinkReader(options).read(parsed_json(stream));
}

}  // namespace spinodal::io
