#include "analysis/sample/searches.hpp"

#include "graph/labels.hpp"
#include "search/search.hpp"
#include "spinodal/layers.hpp"

namespace spinodal::sampling {
namespace {

/// Copies stay in their layers.
Labels random_names(const Graph& graph, Random& random) {
  Labels names = singletons(graph.node_count());
  const Layers* layers = graph.layers();
  if (layers == nullptr) random.shuffle(names);
  for (LayerId layer = 0; layers != nullptr && layer < layers->count(); ++layer) {
    std::span copies(names.data() + layers->begin(layer), names.data() + layers->end(layer));
    random.shuffle(copies);
  }
  return names;
}

Layers with_copies_renamed(const Layers& layers, std::span<const NodeId> names) {
  std::vector<NodeId> starts{0};
  for (LayerId layer = 0; layer < layers.count(); ++layer) starts.push_back(layers.end(layer));
  std::vector<NodeId> nodes(names.size());
  for (NodeId copy = 0; copy < names.size(); ++copy) nodes[names[copy]] = layers.node_of(copy);
  return {layers.kind(), std::move(starts), std::move(nodes)};
}

/// Node v becomes names[v].
Graph with_nodes_renamed(const Graph& graph, std::span<const NodeId> names) {
  EdgeList edges{graph.node_count(), graph.kind()};
  graph.for_each_edge(
      [&](NodeId from, NodeId to, double weight) { edges.add(names[from], names[to], weight); });
  if (graph.kind() == GraphKind::bipartite) edges.sides.resize(names.size());
  for (NodeId node = 0; node < edges.sides.size(); ++node) {
    edges.sides[names[node]] = static_cast<std::uint8_t>(graph.side(node));
  }
  Graph renamed(std::move(edges));
  if (graph.layers() == nullptr) return renamed;
  return {std::move(renamed), with_copies_renamed(*graph.layers(), names)};
}

}  // namespace

Solution solve_in_random_order(Task& task, const Graph& graph, SolveOptions options) {
  Labels names = random_names(graph, task.random);
  for (Partition* labels : {&options.constraints.pins, &options.constraints.initial}) {
    if (labels->size() != names.size()) continue;
    const Partition before = *labels;
    for (NodeId node = 0; node < names.size(); ++node) (*labels)[names[node]] = before[node];
  }
  options.run.seed = task.random();
  Solution solution = solve_within(task, with_nodes_renamed(graph, names), options);
  for (NodeId& name : names) name = solution.partition[name];
  solution.partition = number_by_size(names);
  return solution;
}

}  // namespace spinodal::sampling
