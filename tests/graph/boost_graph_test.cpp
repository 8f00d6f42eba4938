#include "spinodal/boost_graph.hpp"

#include <array>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/filtered_graph.hpp>
#include <boost/graph/grid_graph.hpp>
#include <map>

#include "support/catch.hpp"

namespace spinodal {

TEST_CASE("A Boost graph keeps its direction, bundled weights and isolated vertices") {
  struct Road {
    int lanes;
  };
  using Roads =
      boost::adjacency_list<boost::listS, boost::listS, boost::directedS, boost::no_property, Road>;
  Roads roads;
  const std::array towns{add_vertex(roads), add_vertex(roads), add_vertex(roads)};
  std::map<Roads::vertex_descriptor, int> index{{towns[0], 2}, {towns[1], 0}, {towns[2], 1}};
  add_edge(towns[0], towns[1], {2}, roads);
  add_edge(towns[0], towns[1], {3}, roads);

  const Graph graph =
      from_boost(roads, get(&Road::lanes, roads), boost::make_assoc_property_map(index));
  CHECK(graph.kind() == GraphKind::directed);
  CHECK(graph.node_count() == 3);
  REQUIRE(graph.edge_count() == 1);
  REQUIRE(graph.arcs().degree(2) == 1);
  CHECK(graph.arcs().targets[0] == 0);
  CHECK(graph.arcs().weight(0) == 5);
}

TEST_CASE("A Boost graph without weights gets a weight of 1") {
  boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS> pair(2);
  add_edge(0, 1, pair);
  CHECK(from_boost(pair).kind() == GraphKind::undirected);
  CHECK(from_boost(pair).links().weight(0) == 1);
  CHECK(from_boost(boost::make_filtered_graph(pair, boost::keep_all())).edge_count() == 1);
  const boost::grid_graph<2> grid(boost::array<std::size_t, 2>{2, 3});
  CHECK(from_boost(grid).links().entry_count() == 14);
}

TEST_CASE("A view of a Boost graph keeps its weights") {
  boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, boost::no_property,
                        boost::property<boost::edge_weight_t, double>>
      pair(2);
  add_edge(0, 1, 2.5, pair);
  CHECK(from_boost(boost::make_filtered_graph(pair, boost::keep_all())).links().weight(0) == 2.5);
}

}  // namespace spinodal
