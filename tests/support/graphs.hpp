#pragma once

#include <string>
#include <string_view>

#include "spinodal/graph.hpp"
#include "tasks/random.hpp"

namespace spinodal::test {

/// Two triangles and a bridge.
inline const std::string barbell = "ab ac bc de df ef cd";

/// Reads "ab bc:2.5 g": each letter is a node, numbered in alphabetical order, and a lone letter
/// has no edge. In a bipartite graph the second letter of an edge is on side 1.
Graph letter_graph(std::string_view edges, GraphKind kind = GraphKind::undirected);

/// Writes a partition as "abc|def", naming node i by letters[i].
std::string spell(const Partition& partition,
                  std::string_view letters = "abcdefghijklmnopqrstuvwxyz");

/// The inverse of spell, for consecutive letters from a.
Partition letter_partition(std::string_view groups);

struct RandomGraphShape {
  NodeId nodes = 8;
  double density = 0.4;
  GraphKind kind = GraphKind::undirected;
  bool weighted = false;
  bool negative_weights = false;
  bool loops = false;
};

Graph random_graph(const RandomGraphShape& shape, Random& random);

Partition random_partition(NodeId nodes, Label communities, Random& random);

}  // namespace spinodal::test
