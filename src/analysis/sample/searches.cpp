#include "analysis/sample/searches.hpp"

#include "graph/labels.hpp"
#include "search/search.hpp"

namespace spinodal::sampling {
namespace {

/// Node v becomes names[v].
Graph with_nodes_renamed(const Graph& graph, std::span<const NodeId> names) {
  EdgeList edges{graph.node_count(), graph.kind()};
  graph.for_each_edge(
      [&](NodeId from, NodeId to, double weight) { edges.add(names[from], names[to], weight); });
  if (graph.kind() == GraphKind::bipartite) edges.sides.resize(names.size());
  for (NodeId node = 0; node < edges.sides.size(); ++node) {
    edges.sides[names[node]] = static_cast<std::uint8_t>(graph.side(node));
  }
  return Graph(std::move(edges));
}

}  // namespace

Solution solve_in_random_order(Task& task, const Graph& graph, SolveOptions options) {
  Labels names = singletons(graph.node_count());
  task.random.shuffle(names);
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
