// Clusters a Boost adjacency_list: two triangles with a light edge between them.
#include <boost/graph/adjacency_list.hpp>
#include <print>
#include <spinodal/boost_graph.hpp>
#include <spinodal/solve.hpp>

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
}
