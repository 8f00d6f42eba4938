#include "analysis/sample/sampled_graph.hpp"

#include <algorithm>
#include <cmath>

#include "graph/components.hpp"
#include "model/coupling.hpp"

namespace spinodal::sampling {
namespace {

Labels nodes_in_doubt(const Graph& graph, std::span<const Label> partition) {
  Pieces components = connected_components(graph.links());
  if (graph.layers() != nullptr) {
    components = join_coupled(*graph.layers(), Labels(partition.size(), 0), std::move(components));
  }
  const Members by_component(components.labels, components.count);
  std::vector<NodeId> sizes(partition.size(), 0);
  for (const Label label : partition) ++sizes[label];
  std::vector<bool> whole(components.count);
  for (Label component = 0; component < components.count; ++component) {
    const std::span members = by_component.of(component);
    const Label label = partition[members[0]];
    whole[component] =
        sizes[label] == members.size() &&
        std::ranges::all_of(members, [&](NodeId node) { return partition[node] == label; });
  }
  Labels nodes;
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    if (!whole[components.labels[node]]) nodes.push_back(node);
  }
  return nodes;
}

/// The sum of the squared weights over that of the weights. The node's strength varies as much as
/// if it were made of equal links of this weight.
double typical_weight(const Adjacency& links, NodeId node) {
  double strength = 0;
  links.for_each_link(node, [&](NodeId, double weight) { strength += std::abs(weight); });
  double typical = 0;
  links.for_each_link(
      node, [&](NodeId, double weight) { typical += std::abs(weight * (weight / strength)); });
  return typical;
}

/// The layers with only these copies, which must rise.
Layers some_copies(const Layers& layers, std::span<const NodeId> copies) {
  std::vector<NodeId> starts{0};
  for (LayerId layer = 0; layer < layers.count(); ++layer) {
    const auto end = std::ranges::lower_bound(copies, layers.end(layer));
    starts.push_back(static_cast<NodeId>(end - copies.begin()));
  }
  std::vector<NodeId> nodes(copies.size());
  std::ranges::transform(copies, nodes.begin(), [&](NodeId copy) { return layers.node_of(copy); });
  return {layers.kind(), std::move(starts), std::move(nodes)};
}

}  // namespace

SampledGraph::SampledGraph(const Graph& graph)
    : whole_(graph), nodes_(singletons(graph.node_count())), places_(nodes_) {}

SampledGraph::SampledGraph(const Graph& graph, std::span<const Label> partition)
    : whole_(graph),
      nodes_(nodes_in_doubt(graph, partition)),
      places_(graph.node_count(), no_node) {
  EdgeList edges{static_cast<NodeId>(nodes_.size()), graph.kind()};
  std::vector<double> roots;
  for (const NodeId node : nodes_) {
    places_[node] = static_cast<NodeId>(roots.size());
    roots.push_back(graph.links().weighted() ? std::sqrt(typical_weight(graph.links(), node)) : 1);
    if (graph.kind() == GraphKind::bipartite) {
      edges.sides.push_back(static_cast<std::uint8_t>(graph.side(node)));
    }
  }
  double before = 0;
  double after = 0;
  for (const NodeId node : nodes_) {
    graph.for_each_edge_from(node, [&](NodeId from, NodeId to, double weight) {
      if (from == to || places_[to] == no_node) return;
      const double scaled = weight / roots[places_[from]] / roots[places_[to]];
      if (!std::isfinite(scaled)) return;  // Opposite arcs that cancel.
      edges.add(places_[from], places_[to], scaled);
      before += std::abs(weight);
      after += std::abs(scaled);
    });
  }
  if (after > 0) weight_unit_ = before / after;
  reduced_.emplace(std::move(edges));
  if (graph.layers() == nullptr) return;
  reduced_ = Graph(*std::move(reduced_), some_copies(*graph.layers(), nodes_));
}

Pieces SampledGraph::restricted(std::span<const Label> partition) const {
  Labels labels;
  labels.reserve(nodes_.size());
  for (const NodeId node : nodes_) labels.push_back(partition[node]);
  const Label count = compact_labels(labels, partition.size());
  return {std::move(labels), count};
}

}  // namespace spinodal::sampling
