#include "spinodal/significance.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

#include "analysis/significance/max_entropy.hpp"
#include "spinodal/errors.hpp"
#include "spinodal/generate.hpp"
#include "spinodal/solve.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"

namespace spinodal::test {
namespace {

/// log10 of the chance of each count of links or more, by adding one pair at a time.
std::vector<double> exact_tails(const std::vector<PairGroup>& groups) {
  std::vector<long double> chances{1};
  for (const PairGroup& group : groups) {
    const long double linked = group.odds / (1 + group.odds);
    for (int pair = 0; pair < group.pairs; ++pair) {
      chances.push_back(0);
      for (std::size_t links = chances.size() - 1; links > 0; --links) {
        chances[links] = chances[links] * (1 - linked) + chances[links - 1] * linked;
      }
      chances[0] *= 1 - linked;
    }
  }
  std::partial_sum(chances.rbegin(), chances.rend(), chances.rbegin());
  std::vector<double> tails;
  tails.reserve(chances.size());
  for (const long double chance : chances) tails.push_back(static_cast<double>(std::log10(chance)));
  return tails;
}

std::size_t significant_count(const Significance& result) {
  return static_cast<std::size_t>(
      std::ranges::count(result.communities, true, &CommunitySignificance::significant));
}

}  // namespace

TEST_CASE("tail estimates match the exact chance, within the error that they state") {
  const auto groups = GENERATE(std::vector<PairGroup>{{45, 0.1}},
                               std::vector<PairGroup>{{1, 30}, {12, 0.9}, {20, 0.05}, {66, 1e-3}},
                               std::vector<PairGroup>{{300, 0.3}, {700, 0.02}, {500, 0.1}});
  const std::vector<double> exact = exact_tails(groups);
  REQUIRE(exact.back() < -30);
  double squared_misses = 0;
  double squared_errors = 0;
  for (std::size_t links = 0; links < exact.size(); links += 1 + links / 50) {
    const LogChance estimate = link_tail(groups, links, Random(links));
    const double miss = estimate.log10 - exact[links];
    CAPTURE(links, exact[links]);
    CHECK(std::abs(miss) <= 4 * estimate.error + 0.002);
    if (exact[links] > -30) CHECK(estimate.error < 0.05);
    squared_misses += miss * miss;
    squared_errors += estimate.error * estimate.error;
  }
  CHECK(squared_misses / squared_errors == Approx(1).margin(0.5));
}

TEST_CASE("the maximum-entropy null expects each node's degree") {
  Random random(2);
  const std::vector<Graph> graphs{
      random_graph({30, 0.1}, random),     random_graph({30, 0.8}, random),
      letter_graph("ab ac ad bc bd cd e"), random_graph({30, 0.4, GraphKind::bipartite}, random),
      letter_graph("ab ac ad ae af"),      letter_graph("ab ac ad ae bc bd")};
  for (const Graph& graph : graphs) {
    const MaxEntropyNull null(graph, graph.links());
    for (NodeId node = 0; node < graph.node_count(); ++node) {
      double expected = 0;
      for (NodeId other = 0; other < graph.node_count(); ++other) {
        if (other != node) expected += expected_links(null.pairs_among(std::vector{node, other}));
      }
      CHECK(expected == Approx(graph.links().degree(node)).margin(1e-6));
    }
  }
}

TEST_CASE("a four-clique is no more than chance", "[slow]") {
  const Significance result = significance(letter_graph("ab ac ad bc bd cd"));
  CHECK(spell(result.partition) == "abcd");
  CHECK(result.energy == near(0));
  CHECK(result.p_value == 1);
  CHECK(!result.z);
  REQUIRE(result.communities.size() == 1);
  CHECK(result.communities[0].log10_p == 0);
  CHECK(result.communities[0].fixed.log10 == near(0));
  CHECK(result.communities[0].p_value == 1);
}

TEST_CASE("the test of a large graph ends once nothing can be significant", "[slow]") {
  EdgeList pairs{.node_count = 220'000};
  for (NodeId node = 0; node < pairs.node_count; node += 2) pairs.add(node, node + 1, 1);
  const Significance result = significance(Graph(pairs), {.budget = {Effort::fast}});
  CHECK(result.null_energies.size() == 1);
  CHECK(result.p_value == 1);
  CHECK(result.stopped_by == StopReason::effort);
}

TEST_CASE("graphs without edges are no more than chance") {
  for (const Graph& graph :
       {Graph(), letter_graph("a"), letter_graph("a b c"), letter_graph("aa")}) {
    const Significance result = significance(graph, {.budget = {.effort = Effort::fast}});
    CHECK(result.p_value == 1);
    CHECK(significant_count(result) == 0);
  }
}

TEST_CASE("random graphs, and the communities found in them, are seldom significant", "[slow]") {
  Random random(11);
  int graphs = 0;
  int with_communities = 0;
  double lowest_fixed = 0;
  for (unsigned trial = 0; trial < 100; ++trial) {
    const auto kind = static_cast<GraphKind>(trial % 3);
    const Graph graph = random_graph({40, 0.15, kind, trial % 2 == 0, trial % 4 == 0}, random);
    const Significance result =
        significance(graph, {.budget = {.effort = Effort::fast}, .run = {.seed = trial}});
    graphs += result.significant ? 1 : 0;
    with_communities += significant_count(result) > 0 ? 1 : 0;
    for (const CommunitySignificance& community : result.communities) {
      CHECK(community.log10_p > -1);
      lowest_fixed = std::min(lowest_fixed, community.fixed.log10);
    }
  }
  CHECK(graphs <= 10);
  CHECK(with_communities <= 10);
  // What a test that forgot the search would have reported.
  CHECK(lowest_fixed < -5);
}

TEST_CASE("planted groups are significant", "[slow]") {
  const Graph graph(
      generate({.kind = Generator::planted, .nodes = 80, .degree = 12, .mixing = 0.1, .groups = 4})
          .edges);
  const Significance result = significance(graph, {.budget = {.work = 40}});
  CHECK(result.p_value == 1.0 / 40);
  CHECK(result.z > 10);
  CHECK(significant_count(result) == 4);
  CHECK(result.partition == solve(graph, {.budget = {.work = result.work_per_graph}}).partition);
}

TEST_CASE("a few very heavy edges neither hide groups nor feign them", "[slow]") {
  const NodeId heavy_edges = GENERATE(1U, 3U);
  Random random(4);
  const auto test_with = [&](double inside, double between) {
    EdgeList edges{.node_count = 100};
    for (NodeId node = 0; node < edges.node_count; ++node) {
      for (NodeId other = 0; other < node; ++other) {
        if (node == other + 4 && other < heavy_edges) {
          edges.add(other, node, 500.0 / heavy_edges);
        } else if (random.uniform() < (node % 4 == other % 4 ? inside : between)) {
          edges.add(other, node, 1);
        }
      }
    }
    return significance(Graph(edges), {.budget = {Effort::fast}});
  };
  CAPTURE(heavy_edges);
  const Significance grouped = test_with(0.4, 0.03);
  CHECK(grouped.significant);
  for (const auto [community, scores] :
       std::views::zip(grouped.communities, grouped.scores.communities)) {
    if (scores.size > 20) CHECK(community.significant);
  }
  CHECK(significant_count(grouped) >= 4);
  int alarms = 0;
  for (int trial = 0; trial < 8; ++trial) {
    const Significance noise = test_with(0.12, 0.12);
    alarms += noise.significant ? 1 : 0;
    CHECK(noise.z.value_or(0) > -5);
  }
  CHECK(alarms <= 2);
}

TEST_CASE("a clique in a random graph is significant, and the communities around it are not",
          "[slow]") {
  EdgeList edges =
      generate({.kind = Generator::planted, .nodes = 300, .degree = 6, .groups = 1}).edges;
  edges.node_count += 10;
  for (NodeId node = 300; node < 310; ++node) {
    edges.add(node, node - 300);
    for (NodeId other = 300; other < node; ++other) edges.add(node, other);
  }
  const Significance result = significance(Graph(edges), {.budget = {.work = 20}});
  CHECK(result.communities[result.partition[300]].significant);
  CHECK(significant_count(result) == 1);
}

TEST_CASE("a given partition is tested under its own labels", "[slow]") {
  const GeneratedGraph planted =
      generate({.kind = Generator::planted, .nodes = 80, .degree = 12, .mixing = 0.1, .groups = 4});
  const Graph graph(planted.edges);
  // Two groups stay, and the other two are mixed at random.
  Partition given = planted.truth;
  Random random(3);
  for (Label& label : given) label = label < 2 ? 1000 * (label + 1) : 7 + random.below(2U);
  const Significance result = significance(graph, {.budget = {.work = 21}, .partition = given});
  CHECK(result.partition == given);
  CHECK(result.energy == near(score(graph, given).energy));
  for (const auto [scores, test] : std::views::zip(result.scores.communities, result.communities)) {
    CHECK(static_cast<double>(test.links) == scores.inner);
    if (scores.label >= 1000) CHECK(test.significant);
  }
  const Significance shuffled =
      significance(graph, {.budget = {.work = 21}, .partition = random_partition(80, 4, random)});
  CHECK(shuffled.p_value == 1);
  CHECK(significant_count(shuffled) == 0);
  CHECK_THROWS_AS(significance(graph, {.partition = {0, 1}}), UsageError);
}

TEST_CASE("a harder search of a random graph gains no significance", "[slow]") {
  Random random(4);
  for (unsigned trial = 0; trial < 4; ++trial) {
    const Graph graph = random_graph({150, 0.05}, random);
    SignificanceOptions options{.budget = {.effort = Effort::fast}, .run = {.seed = trial}};
    const Significance own = significance(graph, options);
    options.partition = solve(graph, {.budget = {.work = 30}}).partition;
    const Significance given = significance(graph, options);
    CHECK(given.p_value >= own.p_value);
    const auto least_p = [](const Significance& result) {
      return std::ranges::min(result.communities, {}, &CommunitySignificance::p_value).p_value;
    };
    CHECK(least_p(given) >= least_p(own));
  }
}

TEST_CASE("a significance test's work replays it at any thread count") {
  const Graph graph(generate({.nodes = 200, .degree = 8}).edges);
  const Significance timed =
      significance(graph, {.budget = {Effort::fast, 0.02}, .run = {.threads = 3}});
  CHECK(timed.stopped_by == StopReason::time_limit);
  const Significance replayed =
      significance(graph, {.budget = {Effort::fast, {}, timed.work}, .run = {.threads = 1}});
  CHECK(timed.null_energies == replayed.null_energies);
  CHECK(timed.communities[0].fixed.log10 == replayed.communities[0].fixed.log10);
}

TEST_CASE("an interrupted significance test claims nothing, and a bad level is refused") {
  const std::atomic<bool> interrupt = true;
  const Significance result =
      significance(letter_graph(barbell), {.run = {.interrupt = &interrupt}});
  CHECK(result.stopped_by == StopReason::interrupt);
  CHECK(spell(result.partition) == "abc|def");
  CHECK(result.p_value == 1);
  CHECK_THROWS_AS(significance(letter_graph(barbell), {.alpha = 0}), UsageError);
}

}  // namespace spinodal::test
