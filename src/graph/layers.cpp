#include "spinodal/layers.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>

#include "graph/labels.hpp"
#include "spinodal/errors.hpp"

namespace spinodal {

Layers::Layers(LayerKind kind, std::vector<NodeId> starts, std::vector<NodeId> nodes)
    : kind_(kind), starts_(std::move(starts)), nodes_(std::move(nodes)) {
  if (starts_.empty() || starts_.front() != 0 || starts_.back() != nodes_.size() ||
      !std::ranges::is_sorted(starts_) ||
      std::ranges::any_of(nodes_, [](NodeId node) { return node >= most_nodes; })) {
    throw InputError("the layers must share out the copies in order, and each copy needs a node");
  }
  const Members members(nodes_, label_bound(nodes_));
  copies_.assign_range(members.all());
  firsts_.push_back(0);
  for (NodeId node = 0; node < members.label_count(); ++node) {
    firsts_.push_back(firsts_.back() + static_cast<NodeId>(members.of(node).size()));
  }
  std::vector<LayerId> last_layers(node_count(), no_label);
  for (LayerId layer = 0; layer < count(); ++layer) {
    for (NodeId copy = begin(layer); copy < end(layer); ++copy) {
      if (std::exchange(last_layers[nodes_[copy]], layer) == layer)
        throw InputError("a node has two copies in one layer");
    }
  }
}

LayerId Layers::layer_of(NodeId copy) const {
  return static_cast<LayerId>(std::ranges::upper_bound(starts_, copy) - starts_.begin() - 1);
}

NodeId Layers::copy_in(LayerId layer, NodeId node) const {
  const std::span copies = copies_of(node);
  const auto found = std::ranges::lower_bound(copies, begin(layer));
  return found != copies.end() && *found < end(layer) ? *found : no_node;
}

Graph::Graph(Graph copies, Layers layers) : Graph(std::move(copies)) {
  if (layers.copy_count() != node_count())
    throw InputError("the layers must have one copy for each node of the graph");
  for (LayerId layer = 0; layer < layers.count(); ++layer) {
    // Opposite arcs that cancel leave no link.
    const Adjacency& rows = kind_ == GraphKind::directed ? arcs_ : links_;
    for (NodeId copy = layers.begin(layer); copy < layers.end(layer); ++copy) {
      const std::span row = rows.neighbours(copy);
      if (!row.empty() && (row.front() < layers.begin(layer) || row.back() >= layers.end(layer)))
        throw InputError("an edge joins two layers");
    }
  }
  layers_ = std::make_shared<Layers>(std::move(layers));
}

namespace {

/// Turns the ends of the edges from nodes into copies.
Layers make_copies(LayeredEdges& listed) {
  EdgeList& edges = listed.edges;
  std::ranges::sort(listed.copies, {}, &std::pair<NodeId, LayerId>::second);
  const LayerId count = std::max(label_bound(listed.layers),
                                 listed.copies.empty() ? 0 : listed.copies.back().second + 1);
  const Members by_layer(listed.layers, count);
  std::vector<NodeId> starts{0};
  std::vector<NodeId> nodes;
  std::vector<NodeId> latest(edges.node_count, no_node);  // Each node's last copy so far.
  auto extra = listed.copies.begin();
  for (LayerId layer = 0; layer < count; ++layer) {
    const NodeId first = starts.back();
    const auto mention = [&](NodeId node) {
      if (latest[node] != no_node && latest[node] >= first) return;
      latest[node] = first;
      nodes.push_back(node);
    };
    for (const NodeId edge : by_layer.of(layer)) {
      mention(edges.from[edge]);
      mention(edges.to[edge]);
    }
    for (; extra != listed.copies.end() && extra->second == layer; ++extra) mention(extra->first);
    if (nodes.size() > most_nodes) throw InputError("the layers have too many copies of nodes");
    std::sort(nodes.begin() + first, nodes.end());
    for (NodeId copy = first; copy < nodes.size(); ++copy) latest[nodes[copy]] = copy;
    for (const NodeId edge : by_layer.of(layer)) {
      edges.from[edge] = latest[edges.from[edge]];
      edges.to[edge] = latest[edges.to[edge]];
    }
    starts.push_back(static_cast<NodeId>(nodes.size()));
  }
  edges.node_count = starts.back();
  if (edges.kind == GraphKind::bipartite) {
    edges.sides = nodes | std::views::transform([&](NodeId node) { return edges.sides[node]; }) |
                  std::ranges::to<std::vector>();
  }
  return {listed.kind, std::move(starts), std::move(nodes)};
}

}  // namespace

Graph layered_graph(LayeredEdges listed, const RepeatRule& rule, RepeatTally* tally) {
  listed.edges.validate();
  if (listed.layers.size() != listed.edges.from.size())
    throw InputError("each edge must have a layer");
  if (listed.layers.size() >= no_node) throw InputError("the layers have too many edges");
  const auto is_beyond = [](LayerId layer) { return layer >= most_nodes; };
  if (std::ranges::any_of(listed.layers, is_beyond) ||
      std::ranges::any_of(listed.copies, [&](const auto& copy) {
        return copy.first >= listed.edges.node_count || is_beyond(copy.second);
      })) {
    throw InputError("a copy names a node or a layer that the graph does not have");
  }
  Layers layers = make_copies(listed);
  listed.layers = Buffer<LayerId>();
  return {Graph(std::move(listed.edges), rule, tally), std::move(layers)};
}

}  // namespace spinodal
