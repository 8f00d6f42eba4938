#include "igraph/objects.hpp"
#include "spinodal/scores.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"

namespace spinodal::test {
namespace {

double modularity_by_igraph(const Graph& graph, const Partition& partition, double resolution) {
  igraph::catch_errors();
  igraph::OwnedIntegers ends(igraph_vector_int_init, 2 * graph.edge_count());
  igraph::OwnedReals weights(igraph_vector_init, graph.edge_count());
  std::size_t edge = 0;
  graph.for_each_edge([&](NodeId from, NodeId to, double weight) {
    ends[2 * edge] = from;
    ends[2 * edge + 1] = to;
    weights[edge++] = weight;
  });
  // Barber's modularity is the directed one, with every edge running from the first side.
  const bool directed = graph.kind() != GraphKind::undirected;
  const igraph::OwnedGraph copy(igraph_create, ends.get(), graph.node_count(), directed);
  igraph::OwnedIntegers membership(igraph_vector_int_init, partition.size());
  for (std::size_t node = 0; node < partition.size(); ++node) membership[node] = partition[node];
  double modularity = 0;
  igraph::require_success(igraph_modularity(copy.get(), membership.get(), weights.get(), resolution,
                                            directed, &modularity));
  return modularity;
}

}  // namespace

TEST_CASE("modularity equals igraph's") {
  const auto kind = GENERATE(GraphKind::undirected, GraphKind::directed, GraphKind::bipartite);
  Random random(4);
  for (int trial = 0; trial < 20; ++trial) {
    const Graph graph = random_graph(
        {.nodes = 30, .kind = kind, .weighted = trial % 2 == 0, .loops = trial % 3 == 0}, random);
    const Partition partition = random_partition(30, 5, random);
    const double resolution = 3 * random.uniform();
    const Scores scores = score(graph, partition, {.resolution = resolution});
    CHECK(*scores.modularity == near(modularity_by_igraph(graph, partition, 1)));
    CHECK(*scores.modularity_at_resolution ==
          near(modularity_by_igraph(graph, partition, resolution)));
  }
}

}  // namespace spinodal::test
