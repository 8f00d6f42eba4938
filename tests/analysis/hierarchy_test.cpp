#include "spinodal/hierarchy.hpp"

#include <map>

#include "analysis/block_graphs.hpp"
#include "spinodal/errors.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/solving.hpp"

namespace spinodal::test {
namespace {

void check_levels_nest(const Hierarchy& found) {
  for (const auto& [outer, inner] : found.levels | std::views::pairwise) {
    std::map<Label, Label> parents;
    for (const auto [child, parent] : std::views::zip(inner.partition, outer.partition))
      REQUIRE(parents.emplace(child, parent).first->second == parent);
    CHECK(inner.communities > outer.communities);
  }
}

}  // namespace

TEST_CASE("hierarchy recovers three planted levels and no more", "[slow]") {
  const Graph graph(edges_by_chance(1350, [](NodeId first, NodeId second) {
    if (first / 30 == second / 30) return 0.5;
    if (first / 150 == second / 150) return 0.06;
    return first / 450 == second / 450 ? 0.01 : 0.001;
  }));
  const Hierarchy found = hierarchy(graph, {.effort = Effort::fast});
  REQUIRE(found.levels.size() == 3);
  CHECK(found.levels[0].partition == runs_of(450, 1350));
  CHECK(found.levels[1].partition == runs_of(150, 1350));
  CHECK(found.levels[2].partition == runs_of(30, 1350));
}

TEST_CASE("hierarchy keeps the supported levels above those that a greatest size forces",
          "[slow]") {
  const Graph graph(edges_by_chance(180, [](NodeId first, NodeId second) {
    if (first / 20 == second / 20) return 0.9;
    return first / 60 == second / 60 ? 0.25 : 0.01;
  }));
  const Hierarchy found = hierarchy(graph, {.max_size = 10});
  REQUIRE(found.levels.size() == 3);
  CHECK(found.levels[0].partition == runs_of(60, 180));
  CHECK(found.levels[1].partition == runs_of(20, 180));
  CHECK(found.levels[2].largest <= 10);
}

TEST_CASE("hierarchy gives flat groups one level, and supports none in a random graph", "[slow]") {
  const double inside = GENERATE(0.5, 0.02);
  const Graph graph(edges_by_chance(
      400, [&](NodeId first, NodeId second) { return first / 40 == second / 40 ? inside : 0.02; }));
  const Hierarchy found = hierarchy(graph, {.effort = Effort::fast});
  CHECK(found.levels.size() == 1);
  CHECK(found.supported == (inside > 0.02));
}

TEST_CASE("hierarchy's levels nest and its leaves fit in every kind of graph", "[slow]") {
  Random random(6);
  for (int trial = 0; trial < 36; ++trial) {
    const Graph graph = random_tiny_problem(trial, random).graph;
    const std::size_t limit = 1 + random.below(4);
    const Hierarchy found =
        hierarchy(graph, {limit, trial % 5 == 0 ? Effort::normal : Effort::fast, {.threads = 1}});
    CAPTURE(trial, limit);
    check_levels_nest(found);
    CHECK(found.levels.back().largest <= limit);
  }
  CHECK_THROWS_AS(hierarchy(letter_graph(barbell), {.max_size = 0}), UsageError);
}

TEST_CASE("hierarchy splits stars and cliques too, alike at any thread count") {
  const Graph graph(edges_by_chance(300, [](NodeId first, NodeId second) {
    if (second < 100) return first == 0 ? 1.0 : 0.0;
    return first >= 260 ? 1 : first >= 100 ? 0.05 : 0;
  }));
  const Hierarchy one = hierarchy(graph, {5, Effort::fast, {.threads = 1}});
  const Hierarchy two = hierarchy(graph, {5, Effort::fast, {.threads = 2}});
  check_levels_nest(one);
  CHECK(one.levels.back().largest <= 5);
  CHECK(std::ranges::equal(one.levels, two.levels, {}, &Level::partition, &Level::partition));
}

}  // namespace spinodal::test
