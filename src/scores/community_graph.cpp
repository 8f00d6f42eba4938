#include "graph/contract.hpp"
#include "scores/checked_labels.hpp"
#include "scores/community_weights.hpp"
#include "spinodal/explain.hpp"

namespace spinodal {

Graph community_graph(const Graph& graph, const Partition& partition) {
  const Label count = checked_label_bound(partition, graph.node_count());
  const bool directed = graph.kind() == GraphKind::directed;
  EdgeList edges{count, directed ? GraphKind::directed : GraphKind::undirected};
  const Adjacency between = contract(directed ? graph.arcs() : graph.links(), partition, count);
  const std::vector<CommunityWeight> weights = weights_with_loops(graph, partition, count);
  for (Label label = 0; label < count; ++label) {
    edges.add(label, label, weights[label].inner);
    between.for_each_link(label, [&](Label other, double weight) {
      if (directed || label < other) edges.add(label, other, weight);
    });
  }
  return Graph(std::move(edges));
}

}  // namespace spinodal
