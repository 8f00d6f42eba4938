#include <algorithm>
#include <set>

#include "cuts/side_blocks.hpp"
#include "graph/labels.hpp"
#include "spinodal/cheeger.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"

namespace spinodal::test {

TEST_CASE("the weakest and the mean community pass over lone nodes") {
  const std::vector<InnerCheeger> bounds{{0.2, 0.9}, {}, {0.3, 0.4}, {std::nullopt, 0.8}};
  CHECK(weakest_community(bounds).lower == 0.0);
  CHECK(weakest_community(bounds).upper == 0.4);
  CHECK(weakest_community(std::span(bounds).first(3)).lower == 0.2);
  CHECK(mean_community(bounds).lower.value_or(-1) == near(0.5 / 3));
  CHECK(mean_community(bounds).upper.value_or(-1) == near(0.7));
  CHECK_FALSE(weakest_community(std::span(bounds).subspan(1, 1)).upper);
  CHECK_FALSE(mean_community({}).upper);
}

TEST_CASE("no block straddles a cut, and each side has one among those shown") {
  Random random(3);
  for (int round = 0; round < 20; ++round) {
    const Graph graph = random_graph({.nodes = 60, .density = 0.06}, random);
    Partition sides(60);
    for (int moved = 0; moved <= round; ++moved) sides[random.below(60)] = 1;
    const Partition blocks = blocks_of_cut(graph, sides, 3);
    std::set<std::pair<Label, Label>> blocks_and_sides;
    std::set<Label> shown_sides;
    for (NodeId node = 0; node < 60; ++node) {
      blocks_and_sides.emplace(blocks[node], sides[node]);
      if (blocks[node] < 3) shown_sides.insert(sides[node]);
    }
    CHECK(blocks_and_sides.size() == label_bound(blocks));
    CHECK(shown_sides.size() == 2);
  }
}

}  // namespace spinodal::test
