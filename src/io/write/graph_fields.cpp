#include "io/write/graph_fields.hpp"

#include <algorithm>
#include <format>
#include <map>

#include "io/stream/text.hpp"
#include "io/tables/column_words.hpp"
#include "io/write/writing.hpp"

namespace spinodal::io {
namespace {

/// Hands out keys that differ in more than case.
class KeyRegister {
 public:
  KeyRegister(std::string_view reserved, bool plain) : plain_(plain) {
    while (!reserved.empty()) reserve(take_word(reserved));
  }

  void reserve(std::string_view key) { uses_.emplace(lower_case(key), 0); }

  /// In the letters that the format allows.
  [[nodiscard]] std::string spelled(std::string key) const {
    if (plain_)
      std::ranges::replace_if(
          key, [](char byte) { return !is_letter(byte) && !is_digit(byte); }, '_');
    return key;
  }

  std::string add(const std::string& name) {
    std::string key = spelled(name);
    if (key.empty() || (plain_ && !is_letter(key[0])) || uses_.contains(lower_case(key)))
      key.insert(0, "input_");
    std::string unique = key;
    while (uses_.contains(lower_case(unique)))
      unique = std::format("{}_{}", key, ++uses_[lower_case(key)] + 1);
    reserve(unique);
    return unique;
  }

 private:
  static bool is_letter(char byte) {
    return lower_letter(byte) >= 'a' && lower_letter(byte) <= 'z';
  }

  std::map<std::string, std::size_t> uses_;
  bool plain_;
};

/// For each key, whether it gives every node just the name that it has.
std::vector<bool> keys_that_repeat_names(const Network& network) {
  const Attributes& attributes = network.node_attributes;
  std::vector<NodeId> matches(attributes.keys.size());
  for (std::size_t entry = 0; entry < attributes.entries.size(); ++entry) {
    const auto [node, key] = attributes.entries[entry];
    if (attributes.values[entry] == network.names[static_cast<NodeId>(node)]) ++matches[key];
  }
  std::vector<bool> repeats;
  repeats.reserve(matches.size());
  for (const NodeId count : matches) repeats.push_back(count == network.names.size());
  return repeats;
}

}  // namespace

GraphFields graph_fields(const Network& network, const Table& columns, bool plain_keys) {
  const Graph& graph = network.graph;
  const bool bipartite = graph.kind() == GraphKind::bipartite;
  const std::vector<Attributes::Key>& node_keys = network.node_attributes.keys;
  const std::vector<bool> repeats_names = keys_that_repeat_names(network);
  const auto is_called = [&](std::size_t key, std::string_view name) {
    return lower_case(node_keys[key].name) == name;
  };

  // Readers prefer `name` to `label`, so the input's own labels can stay where they are.
  bool has_other_labels = false;
  bool has_names = false;
  for (std::size_t key = 0; key < node_keys.size(); ++key) {
    has_other_labels |= is_called(key, "label") && !repeats_names[key];
    has_names |= is_called(key, "name") && repeats_names[key];
  }
  GraphFields fields;
  if (!has_other_labels) fields.own.add("label", network.names);
  if (has_other_labels || has_names) fields.own.add("name", network.names);
  if (bipartite) {
    Table::Integers sides(graph.node_count());
    for (NodeId node = 0; node < sides.size(); ++node) sides[node] = graph.side(node);
    fields.own.add("bipartite", std::move(sides));
  }
  for (const auto& [name, cells] : columns.columns()) {
    if (!std::holds_alternative<NodeNames>(cells)) fields.own.add(name, cells);
  }

  KeyRegister for_nodes(plain_keys ? "name bipartite id" : "name bipartite", plain_keys);
  for (const Table::Column& column : fields.own.columns()) for_nodes.reserve(column.name);
  for (std::size_t key = 0; key < node_keys.size(); ++key) {
    const bool repeats =
        (bipartite && is_called(key, "bipartite")) ||
        (repeats_names[key] && (is_called(key, "name") || is_called(key, "label")));
    fields.node_keys.push_back(repeats ? "" : for_nodes.add(node_keys[key].name));
  }
  KeyRegister for_edges("source target directed dir key", plain_keys);
  fields.weighted = has_weights(graph);
  for (const Attributes::Key& key : network.edge_attributes.keys) {
    const bool rivals_weight = is_plainly_weight(for_edges.spelled(key.name));
    fields.edge_keys.push_back(for_edges.add((rivals_weight ? "input_" : "") + key.name));
    // Without a `weight` beside it, a reader would take this one for the weight.
    fields.weighted |= weight_rank(fields.edge_keys.back()) > 0;
  }
  return fields;
}

}  // namespace spinodal::io
