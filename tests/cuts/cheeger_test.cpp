#include "spinodal/cheeger.hpp"

#include "cut_oracles.hpp"
#include "spinodal/errors.hpp"
#include "support/catch.hpp"

namespace spinodal::test {
namespace {

constexpr std::array cut_measures{CutMeasure::volume, CutMeasure::nodes, CutMeasure::pairs};
constexpr std::array searching_methods{CutMethod::best, CutMethod::anneal, CutMethod::temper,
                                       CutMethod::cross_entropy};

void check_is_least_cut(const Graph& graph, const CheegerOptions& options) {
  const double least = least_cut_value(graph, options.by, options.min_share);
  if (least == no_cut) {
    CHECK_THROWS_AS(cheeger(graph, options), UsageError);
    return;
  }
  const CheegerCut cut = cheeger(graph, options);
  CHECK(cut.value == Approx(least).epsilon(1e-9));
  CHECK(value_of_cut(graph, cut.sides, options.by, options.min_share) == Approx(least));
  CHECK(cut.lower_bound.value_or(0) <= least);
}

TEST_CASE("the barbell's bottleneck is its bridge") {
  const Graph graph = letter_graph(barbell);
  const CheegerCut cut = cheeger(graph);
  CHECK(cut.sides == Partition{0, 0, 0, 1, 1, 1});
  CHECK(cut.value == near(1.0 / 7));
  CHECK(cut.optimal);
  CHECK(cut.volumes == std::array{7.0, 7.0});
  CHECK(cheeger(graph, {.by = CutMeasure::nodes}).value == near(1.0 / 3));
  CHECK(cheeger(graph, {.by = CutMeasure::pairs}).value == near(1.0 / 9));
}

TEST_CASE("side 1 is the smaller in the measure of the cut") {
  const Graph graph = letter_graph("ab:9 bc cd:2 de:2 ce:2");
  CHECK(cheeger(graph).sides == Partition{0, 0, 1, 1, 1});
  CHECK(cheeger(graph, {.by = CutMeasure::nodes}).sides == Partition{1, 1, 0, 0, 0});
}

TEST_CASE("the default cut equals enumeration on tiny graphs") {
  Random random(1);
  for (int trial = 0; trial < 45; ++trial) {
    const NodeId nodes = 2 + random.below(9U);
    const Graph graph =
        trial % 3 == 0
            ? tree_with_chords(nodes, nodes, 12, random)
            : random_graph({.nodes = nodes, .weighted = trial % 3 == 1, .loops = trial % 2 == 0},
                           random);
    for (const CutMeasure by : cut_measures) {
      for (const double share : {0.0, 0.3, 0.5}) {
        CAPTURE(trial, by, share);
        check_is_least_cut(graph, {.by = by, .min_share = share});
      }
    }
  }
}

TEST_CASE("each search finds the least cut of tiny graphs without enumerating", "[slow]") {
  Random random(2);
  for (std::size_t trial = 0; trial < 18; ++trial) {
    const Graph graph = tree_with_chords(11, 14, 1, random);
    CAPTURE(trial);
    check_is_least_cut(graph, {.by = cut_measures[trial % 3],
                               .min_share = trial % 2 == 0 ? 0 : 0.35,
                               .method = searching_methods[1 + trial / 6],
                               .budget = {.work = 9}});
  }
}

TEST_CASE("branch and bound proves the least cut of a sparse graph that is not tiny") {
  const CheegerCut cut = cheeger(lattice_graph(3, 10), {.by = CutMeasure::pairs});
  CHECK(cut.optimal);
  CHECK(cut.value == near(3.0 / (15 * 15)));
  CHECK(cut.lower_bound.value_or(0) == Approx((2 - 2 * std::cos(std::acos(-1) / 10)) / 30));
  CHECK_FALSE(cheeger(lattice_graph(3, 20), {.budget = {.effort = Effort::fast}}).optimal);
}

TEST_CASE("each search halves a grid across its length", "[slow]") {
  const Graph graph = lattice_graph(12, 30);
  for (const CutMethod method : searching_methods) {
    const CheegerCut cut = cheeger(
        graph,
        {.by = CutMeasure::nodes, .min_share = 0.5, .method = method, .budget = {.work = 4}});
    CHECK(cut.cut == 12);
    CHECK(cut.sizes[1] == 180);
  }
}

TEST_CASE("the default is never worse than the spectral method") {
  Random random(3);
  for (std::size_t trial = 0; trial < 6; ++trial) {
    const Graph graph = tree_with_chords(200, 200, 2, random);
    CheegerOptions options{.by = cut_measures[trial % 3],
                           .min_share = trial < 3 ? 0 : 0.25,
                           .budget = {.effort = Effort::fast}};
    const CheegerCut best = cheeger(graph, options);
    CHECK(best.value == near(value_of_cut(graph, best.sides, options.by, options.min_share)));
    options.method = CutMethod::spectral;
    CHECK(best.value <= cheeger(graph, options).value);
  }
}

TEST_CASE("a disconnected graph has constant 0 unless the share forbids it") {
  const CheegerCut apart = cheeger(letter_graph(barbell + " g"));
  CHECK(apart.value == 0);
  CHECK(apart.lower_bound == 0);
  CHECK(apart.components == 2);
  CHECK(spell(apart.sides) == "abcdef|g");

  const Graph graph = letter_graph(barbell + " gh");
  for (const CutMethod method : {CutMethod::best, CutMethod::anneal, CutMethod::spectral}) {
    const CheegerCut cut = cheeger(graph, {.min_share = 0.4, .method = method});
    CHECK(cut.value == near(1.0 / 7));
    CHECK(cut.lower_bound == 0);
  }
}

TEST_CASE("a cut repeats at any thread count, and its work replays it") {
  Random random(4);
  const Graph graph = tree_with_chords(400, 900, 1, random);
  const CheegerCut timed =
      cheeger(graph, {.min_share = 0.25, .budget = {.time_limit = 0.05}, .run = {.threads = 3}});
  CHECK(timed.stopped_by == StopReason::time_limit);
  const CheegerCut replay =
      cheeger(graph, {.min_share = 0.25, .budget = {.work = timed.work}, .run = {.threads = 1}});
  CHECK(replay.stopped_by == StopReason::work);
  CHECK(replay.sides == timed.sides);
  CHECK(replay.lower_bound == timed.lower_bound);
}

TEST_CASE("an interrupted search gives a cut but no bound") {
  const std::atomic<bool> interrupt = true;
  const Graph graph = lattice_graph(8, 8);
  const CheegerCut cut = cheeger(graph, {.run = {.interrupt = &interrupt}});
  CHECK(cut.stopped_by == StopReason::interrupt);
  CHECK(cut.value == near(value_of_cut(graph, cut.sides, CutMeasure::volume, 0)));
  CHECK_FALSE(cut.lower_bound);
}

TEST_CASE("cheeger refuses what it does not define") {
  CHECK_THROWS_WITH(cheeger(letter_graph("ab bc:-1")), mentions("signed"));
  CHECK_THROWS_WITH(cheeger(letter_graph("ab bc", GraphKind::directed)), mentions("--undirected"));
  CHECK_THROWS_WITH(cheeger(letter_graph("ax bx", GraphKind::bipartite)), mentions("bipartite"));
  CHECK_THROWS_AS(cheeger(letter_graph("aa")), InputError);
  CHECK_THROWS_AS(cheeger(letter_graph(barbell), {.min_share = 0.6}), UsageError);
}

TEST_CASE("inner bounds belong to the induced subgraphs") {
  const auto bounds =
      inner_cheeger(letter_graph(barbell + " fg gh hi ij"), letter_partition("h|gij|abcdef"));
  REQUIRE(bounds.size() == 3);
  CHECK(bounds[0].lower.value_or(0) == near(1.0 / 7));
  CHECK(bounds[0].upper == bounds[0].lower);
  CHECK(bounds[1].upper == 0);
  CHECK_FALSE(bounds[2].upper);

  Partition halves(100, 0);
  std::fill_n(halves.begin(), 50, 1);
  for (const InnerCheeger& path : inner_cheeger(lattice_graph(1, 100), halves)) {
    CHECK(path.upper.value_or(0) == near(1.0 / 49));
    CHECK(path.lower.value_or(0) == Approx((1 - std::cos(std::acos(-1) / 49)) / 2));
  }
}

}  // namespace
}  // namespace spinodal::test
