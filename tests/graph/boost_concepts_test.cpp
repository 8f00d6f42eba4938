#include "spinodal/boost_concepts.hpp"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/connected_components.hpp>
#include <boost/graph/dijkstra_shortest_paths.hpp>
#include <boost/graph/filtered_graph.hpp>
#include <boost/graph/graph_concepts.hpp>
#include <boost/graph/kruskal_min_spanning_tree.hpp>
#include <boost/graph/strong_components.hpp>
#include <set>

#include "spinodal/boost_graph.hpp"
#include "support/catch.hpp"
#include "tasks/random.hpp"

namespace spinodal::test {
namespace {

template <class G>
struct CommonConcepts {
  using Edge = boost::graph_traits<G>::edge_descriptor;
  BOOST_CONCEPT_ASSERT((boost::VertexAndEdgeListGraphConcept<G>));
  BOOST_CONCEPT_ASSERT((boost::IncidenceGraphConcept<G>));
  BOOST_CONCEPT_ASSERT((boost::AdjacencyGraphConcept<G>));
  BOOST_CONCEPT_ASSERT((boost::AdjacencyMatrixConcept<G>));
  BOOST_CONCEPT_ASSERT((boost::ReadablePropertyGraphConcept<G, NodeId, boost::vertex_index_t>));
  BOOST_CONCEPT_ASSERT((boost::ReadablePropertyGraphConcept<G, Edge, boost::edge_weight_t>));
};
template struct CommonConcepts<Graph>;
template struct CommonConcepts<Adjacency>;
BOOST_CONCEPT_ASSERT((boost::BidirectionalGraphConcept<Graph>));

template <class Direction>
using BoostsOwn = boost::adjacency_list<boost::setS, boost::vecS, Direction, boost::no_property,
                                        boost::property<boost::edge_weight_t, double>>;

/// Sparse enough to have several components and empty rows.
template <class Direction>
BoostsOwn<Direction> random_boost_graph(Random& random) {
  const NodeId nodes = 1 + random.below(30U);
  BoostsOwn<Direction> graph(nodes);
  for (NodeId count = random.below(2 * nodes); count > 0; --count) {
    const NodeId from = random.below(nodes);
    const NodeId to = random.below(nodes);
    if (from != to) add_edge(from, to, 1.0 + random.below(9U), graph);
  }
  return graph;
}

std::vector<double> distances_in(const auto& graph) {
  std::vector<double> distances(num_vertices(graph));
  boost::dijkstra_shortest_paths(graph, 0, boost::distance_map(distances.data()));
  return distances;
}

template <class G>
double spanning_weight_of(const G& graph) {
  std::vector<typename boost::graph_traits<G>::edge_descriptor> forest;
  boost::kruskal_minimum_spanning_tree(graph, std::back_inserter(forest));
  double weight = 0;
  for (const auto& link : forest) weight += get(boost::edge_weight, graph, link);
  return weight;
}

}  // namespace

TEST_CASE("Boost's algorithms give on our graph what they give on Boost's") {
  Random random(1);
  for (int trial = 0; trial < 50; ++trial) {
    const auto theirs = random_boost_graph<boost::undirectedS>(random);
    const Graph ours = from_boost(theirs);
    CHECK(distances_in(ours) == distances_in(theirs));
    CHECK(distances_in(boost::make_filtered_graph(ours, boost::keep_all())) ==
          distances_in(theirs));
    CHECK(spanning_weight_of(ours) == spanning_weight_of(theirs));
    std::vector<int> labels(ours.node_count());
    CHECK(boost::connected_components(ours, labels.data()) ==
          boost::connected_components(theirs, labels.data()));
    CHECK(num_edges(ours) == num_edges(theirs));
    CHECK(from_boost(ours).links().weights == ours.links().weights);
  }
}

TEST_CASE("Boost's algorithms follow our arcs") {
  Random random(2);
  for (int trial = 0; trial < 50; ++trial) {
    const auto theirs = random_boost_graph<boost::directedS>(random);
    const Graph ours = from_boost(theirs);
    CHECK(distances_in(ours.arcs()) == distances_in(theirs));
    std::vector<int> labels(ours.node_count());
    CHECK(boost::strong_components(ours.arcs(), labels.data()) ==
          boost::strong_components(theirs, labels.data()));
    CHECK(from_boost(ours.arcs()).arcs().targets == ours.arcs().targets);
  }
}

TEST_CASE("an undirected edge is one descriptor, however it is reached") {
  Random random(3);
  for (int trial = 0; trial < 20; ++trial) {
    const auto theirs = random_boost_graph<boost::undirectedS>(random);
    const Graph ours = from_boost(theirs);
    std::multiset<RowEdge<false>> met(edges(ours).first, edges(ours).second);
    for (const NodeId node : boost::make_iterator_range(vertices(ours))) {
      met.insert(out_edges(node, ours).first, out_edges(node, ours).second);
      for (const auto link : boost::make_iterator_range(in_edges(node, ours))) {
        CHECK(target(link, ours) == node);
        CHECK(edge(node, source(link, ours), ours).first == link);
      }
      CHECK(edge(0, node, ours).second == edge(0, node, theirs).second);
    }
    CHECK(met.size() == 3 * num_edges(theirs));
    for (const auto& link : met) CHECK(met.count(link) == 3);
  }
}

}  // namespace spinodal::test
