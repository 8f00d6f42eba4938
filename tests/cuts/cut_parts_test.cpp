#include <numbers>

#include "cut_oracles.hpp"
#include "cuts/flow.hpp"
#include "cuts/spectral.hpp"
#include "cuts/starts.hpp"
#include "cuts/walk.hpp"
#include "support/catch.hpp"

namespace spinodal::test {
namespace {

struct PosedCut {
  PosedCut(Graph posed, CutMeasure by)
      : graph(std::move(posed)),
        masses(cut_masses(graph, by)),
        problem(graph.links(), masses, by, 0) {}

  Graph graph;
  Buffer<double> masses;
  CutProblem problem;
};

TEST_CASE("the eigenvalue floor is below the second eigenvalue, and close") {
  Random random(1);
  for (NodeId trial = 0; trial < 60; ++trial) {
    const CutMeasure by = trial % 2 == 0 ? CutMeasure::volume : CutMeasure::nodes;
    const NodeId nodes = 2 + trial;
    const PosedCut posed(tree_with_chords(nodes, trial % 3 * nodes, trial % 5, random), by);
    const double floor =
        find_fiedler(posed.problem, Random(trial), {}).eigenvalue_floor.value_or(0);
    CAPTURE(trial, floor);
    CHECK(second_eigenvalue_exceeds(posed.graph, by, floor * (1 - 1e-10)));
    CHECK_FALSE(second_eigenvalue_exceeds(posed.graph, by, floor * (1 + 1e-5)));
  }
}

TEST_CASE("the second eigenvalue of long grids matches its formula") {
  for (const NodeId rows : {1U, 20U}) {
    const NodeId columns = 2000 / rows;
    const PosedCut posed(lattice_graph(rows, columns), CutMeasure::nodes);
    CHECK(find_fiedler(posed.problem, Random(1), {}).eigenvalue_floor.value_or(0) ==
          Approx(2 - 2 * std::cos(std::numbers::pi / columns)).epsilon(1e-6));
  }
}

TEST_CASE("an eigenvalue lost in rounding gives no bound") {
  const PosedCut posed(letter_graph("ab ac bc de df ef cd:1e-18"), CutMeasure::volume);
  CHECK_FALSE(find_fiedler(posed.problem, Random(1), {}).eigenvalue_floor);
}

TEST_CASE("MQI finds the best subset of a side") {
  Random random(2);
  for (int trial = 0; trial < 20; ++trial) {
    const PosedCut posed(tree_with_chords(18, 12, 2, random), CutMeasure::nodes);
    double least = no_cut;
    for (unsigned bits = 1; bits < 256; ++bits) {
      least = std::min(
          least, value_of_cut(posed.graph, sides_of_bits(18, bits << 10), CutMeasure::nodes, 0));
    }
    Sides sides(18, 1);
    std::fill_n(sides.begin(), 10, 0);
    const Cut start = posed.problem.measure(sides);
    CHECK(shrink_by_flow(posed.problem, start, 1, no_cut, FlowPatience::thorough, {}).rank.cost ==
          near(least));
  }
}

TEST_CASE("flow straightens a ragged cut") {
  const PosedCut posed(lattice_graph(6, 40), CutMeasure::nodes);
  Sides sides(240);
  for (NodeId node = 0; node < 240; ++node) sides[node] = node % 40 < 17 + node / 40 ? 1 : 0;
  CHECK(redraw_by_flow(posed.problem, posed.problem.measure(sides), 0.4, {}).totals.weight == 6);
}

TEST_CASE("the best bridge is the least cut of a tree") {
  Random random(3);
  for (const CutMeasure by : {CutMeasure::volume, CutMeasure::nodes, CutMeasure::pairs}) {
    for (int trial = 0; trial < 5; ++trial) {
      const PosedCut posed(tree_with_chords(10, 0, 1, random), by);
      CHECK(bridge_cut(posed.problem).rank.cost == near(least_cut_value(posed.graph, by)));
    }
  }
  CHECK_FALSE(bridge_cut(PosedCut(lattice_graph(3, 3), CutMeasure::nodes).problem).feasible());
}

TEST_CASE("a walk's predicted cost equals a recomputation") {
  Random random(4);
  const PosedCut posed(tree_with_chords(20, 30, 1, random), CutMeasure::volume);
  const Cut start = breadth_first_cut(posed.problem, 0);
  CutWalk walk(posed.problem, start);
  Partition sides(start.sides.begin(), start.sides.end());
  for (int step = 0; step < 100; ++step) {
    const NodeId node = random.below(20U);
    sides[node] ^= 1U;
    CHECK(walk.cost_after(node) == near(value_of_cut(posed.graph, sides, CutMeasure::volume, 0)));
    walk.flip(node);
  }
  walk.return_to_best();
  CHECK(walk.rank().cost == near(walk.best().rank.cost));
}

}  // namespace
}  // namespace spinodal::test
