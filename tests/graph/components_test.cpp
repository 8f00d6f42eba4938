#include "graph/components.hpp"

#include <algorithm>
#include <map>

#include "graph/subgraph.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"

namespace spinodal::test {

TEST_CASE("connected pieces equal those found by spreading the lowest node") {
  Random random(1);
  for (int trial = 0; trial < 50; ++trial) {
    const Graph graph = random_graph({.nodes = 40, .density = 0.1}, random);
    const Partition communities = random_partition(40, 2, random);
    Labels lowest = singletons(40);
    for (int round = 0; round < 40; ++round) {
      graph.for_each_edge([&](NodeId from, NodeId to, double /*weight*/) {
        if (communities[from] != communities[to]) return;
        lowest[from] = lowest[to] = std::min(lowest[from], lowest[to]);
      });
    }
    CHECK(connected_pieces(graph.links(), communities).labels == pieces_of(lowest).labels);
  }
}

TEST_CASE("communities are numbered largest first, ties by first node") {
  CHECK(number_by_size(Partition{900, 7, 3, 3, 7, 5, 5, 5}) == Partition{3, 1, 2, 2, 1, 0, 0, 0});
  CHECK(number_by_size(Partition{0, no_label, no_label}) == Partition{1, 0, 0});
}

TEST_CASE("members, closed gaps and sizes are right when threads share many labels", "[slow]") {
  const Label label_count = GENERATE(3U, 5000U, 200000U);
  Random random(2);
  const Partition labels = random_partition(200000, label_count, random);
  std::map<Label, std::vector<NodeId>> expected;
  for (NodeId node = 0; node < labels.size(); ++node) expected[labels[node]].push_back(node);

  const Members members(labels, label_count);
  const Pieces closed = close_gaps({labels.begin(), labels.end()}, label_count);
  const Partition by_size = number_by_size(labels);
  std::vector<std::pair<std::int64_t, NodeId>> ranked(expected.size());
  Label place = 0;
  bool right = true;
  for (const auto& [label, nodes] : expected) {
    right = right && std::ranges::equal(members.of(label), nodes);
    for (const NodeId node : nodes) {
      right = right && closed.labels[node] == place && by_size[node] == by_size[nodes[0]];
    }
    ranked.at(by_size[nodes[0]]) = {-std::ssize(nodes), nodes[0]};
    ++place;
  }
  CHECK(right);
  CHECK(closed.count == expected.size());
  CHECK(std::ranges::is_sorted(ranked));
}

TEST_CASE("a subgraph keeps the links inside its part") {
  const Graph graph = letter_graph("ab:2 ac:3 bd:4 cd:5");
  const Partition parts = letter_partition("ac|bd");
  const Adjacency second = Subgraphs(graph.links(), parts, 2).links(1);
  CHECK(second.targets == Buffer<NodeId>{1, 0});
  CHECK(second.weights == Buffer<double>{4, 4});
}

}  // namespace spinodal::test
