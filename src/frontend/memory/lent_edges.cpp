#include <algorithm>
#include <ranges>

#include "frontend/memory/lent.hpp"
#include "io/attribute_log.hpp"

namespace spinodal {
namespace {

Attributes gather_attributes(const std::vector<LentAttribute>& attributes,
                             const io::AttributeLog::ItemMap& place_of) {
  io::AttributeLog log;
  for (const LentAttribute& attribute : attributes) {
    for (std::size_t item = 0; item < attribute.values.size(); ++item) {
      if (const auto& value = attribute.values[item])
        log.set(item, attribute.name, *value, attribute.is_text);
    }
  }
  log.move_items(place_of);
  return std::move(log).finish();
}

/// The network numbers the nodes by name, and may have dropped some.
void add_attributes(const LentEdges& lent, KeptAttributes kept, Network& network) {
  using Place = std::optional<std::uint64_t>;
  const auto find = [&](NodeId node, std::optional<int> side) {
    if (!lent.sides.empty()) side = lent.sides[node];
    return network.find(lent.names.empty() ? std::to_string(node) : lent.names[node], side);
  };
  if (lent.node_attributes) {
    network.node_attributes = gather_attributes(lent.node_attributes(), [&](std::uint64_t item) {
      const NodeId node = find(static_cast<NodeId>(item), std::nullopt);
      return node == no_node ? Place() : node;
    });
  }
  if (kept != KeptAttributes::all || !lent.edge_attributes || lent.layers) return;
  const Graph& graph = network.graph;
  network.edge_attributes = gather_attributes(lent.edge_attributes(), [&](std::uint64_t edge) {
    const NodeId from = find(lent.from[edge], 0);
    const NodeId to = find(lent.to[edge], 1);
    if (from == no_node || to == no_node) return Place();
    const bool reversed = graph.kind() == GraphKind::bipartite
                              ? graph.side(from) == 1
                              : graph.kind() == GraphKind::undirected && from > to;
    return Place(reversed ? Attributes::edge_item(to, from) : Attributes::edge_item(from, to));
  });
}

}  // namespace

Network named_network(std::span<const std::string> names, EdgeList edges,
                      const InputOptions& options, const std::optional<EdgeLayers>& layers) {
  const auto make = [&](std::span<const std::string> all) {
    return layers ? make_layered_network(all, std::move(edges), *layers, options)
                  : make_network(all, std::move(edges), options);
  };
  if (!names.empty()) return make(names);
  const auto numbers = std::views::iota(NodeId{0}, edges.node_count) |
                       std::views::transform([](NodeId node) { return std::to_string(node); }) |
                       std::ranges::to<std::vector>();
  return make(numbers);
}

Network network_from(const LentEdges& lent, const InputOptions& options) {
  const GraphKind one_mode = lent.directed ? GraphKind::directed : GraphKind::undirected;
  Network network = named_network(lent.names,
                                  {.node_count = lent.node_count,
                                   .kind = lent.sides.empty() ? one_mode : GraphKind::bipartite,
                                   .from = {lent.from.begin(), lent.from.end()},
                                   .to = {lent.to.begin(), lent.to.end()},
                                   .weights = {lent.weights.begin(), lent.weights.end()},
                                   .sides = lent.sides},
                                  options, lent.layers);
  if (!network.report.weight.empty()) network.report.weight = lent.weight_name;
  network.report.notes.append_range(lent.notes);
  if (options.attributes != KeptAttributes::none) add_attributes(lent, options.attributes, network);
  return network;
}

}  // namespace spinodal
