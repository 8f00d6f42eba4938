// Clusters a Boost adjacency_list, two triangles with a light edge between them, and then runs one
// of Boost's algorithms on our graph.
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/dijkstra_shortest_paths.hpp>
#include <print>
#include <spinodal/boost_graph.hpp>
#include <spinodal/solve.hpp>
#include <vector>

int main() {
  using Weight = boost::property<boost::edge_weight_t, double>;
  boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, boost::no_property, Weight>
      friends(6);
  for (const unsigned first : {0U, 3U}) {
    add_edge(first, first + 1, 2.0, friends);
    add_edge(first, first + 2, 2.0, friends);
    add_edge(first + 1, first + 2, 2.0, friends);
  }
  add_edge(2, 3, 0.5, friends);

  const spinodal::Graph graph = spinodal::from_boost(friends);
  const spinodal::Solution solution = spinodal::solve(graph);
  std::println("communities {}, energy {}", solution.partition, solution.energy);

  std::vector<double> distances(graph.node_count());
  boost::dijkstra_shortest_paths(graph, 0, boost::distance_map(distances.data()));
  std::println("distances {}", distances);
}
