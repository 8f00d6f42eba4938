#include "spinodal/scores.hpp"

#include <algorithm>

#include "spinodal/errors.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/oracles.hpp"

namespace spinodal::test {
namespace {

Scores score_letters(const std::string& edges, std::string_view groups, const Model& model = {},
                     GraphKind kind = GraphKind::undirected) {
  return score(letter_graph(edges, kind), letter_partition(groups), model);
}

/// The nodes of one community against all the others.
Partition against_the_rest(Partition partition, Label label) {
  for (Label& own : partition) own = own == label ? 1 : 0;
  return partition;
}

}  // namespace

TEST_CASE("two triangles and a bridge have their known scores") {
  const Scores scores = score_letters(barbell, "abc|def");
  CHECK(scores.energy == near(-2.5));
  CHECK(*scores.modularity == near(5.0 / 14));
  CHECK(*scores.coverage == near(6.0 / 7));
  CHECK(*scores.mean_conductance == near(1.0 / 7));
  CHECK(*scores.max_conductance == near(1.0 / 7));
  CHECK(*scores.normalized_cut == near(2.0 / 7));
  CHECK_FALSE(scores.frustration);
  CHECK(scores.disconnected == 0);
}

TEST_CASE("modularity is scored at resolution 1 and at the model's") {
  const auto null = GENERATE(NullModel::configuration, NullModel::constant);
  const Scores scores = score_letters(barbell, "abc|def", {null, 0.5});
  CHECK(*scores.modularity == near(5.0 / 14));
  CHECK(*scores.modularity_at_resolution == near(17.0 / 28));
}

TEST_CASE("each form of modularity has its known value") {
  CHECK(*score_letters(barbell + " aa:4", "a|bc|def").modularity == near(89.0 / 242));
  CHECK(*score_letters(barbell + " af:-1", "abc|def").modularity == near(3.0 / 8));
  CHECK(*score_letters("ab bc ca de ef fd cd", "abc|def", {}, GraphKind::directed).modularity ==
        near(18.0 / 49));
  CHECK(*score_letters("af ag bf bg ch ce dh de bh", "abfg|cdeh", {}, GraphKind::bipartite)
             .modularity == near(32.0 / 81));
}

TEST_CASE("a community's cohesion and adhesion are Reichardt and Bornholdt's") {
  const CommunityScores first =
      score_letters("ab:.5 ac:.5 bc:.5 de:.5 df:.5 ef:.5 cd:.5", "abc|def").communities[0];
  CHECK(first.size == 3);
  CHECK(first.inner == near(1.5));
  CHECK(first.cut == near(0.5));
  CHECK(first.volume == near(3.5));
  CHECK(first.cohesion == near(0.625));
  CHECK(first.adhesion == near(-1.25));
}

TEST_CASE("a community in two pieces is flagged") {
  const Scores scores = score_letters(barbell, "abef|cd");
  CHECK(*scores.modularity == near(-4.0 / 49));
  CHECK_FALSE(scores.communities[0].connected);
  CHECK(scores.communities[1].connected);
  CHECK(scores.disconnected == 1);
}

TEST_CASE("cut scores see only the positive links of a signed graph") {
  CHECK(*score_letters(barbell + " af:-1", "abc|def").max_conductance == near(1.0 / 7));
  CHECK(*score_letters(barbell + " af:-1", "abc|def").frustration == near(1.0 / 8));
  const Scores hostile = score_letters("ab bc:-3 cd", "abc|d");
  CHECK_FALSE(hostile.communities[0].connected);
  CHECK(*hostile.frustration == near(4.0 / 5));
}

TEST_CASE("undefined scores are empty") {
  const Scores edgeless = score_letters("a b c", "a|b|c");
  CHECK_FALSE(edgeless.modularity);
  CHECK_FALSE(edgeless.coverage);
  CHECK_FALSE(edgeless.normalized_cut);
  CHECK_FALSE(score_letters(barbell, "abcdef").max_conductance);
  CHECK(*score_letters(barbell + " g", "abc|def|g").mean_conductance == near(1.0 / 7));
  CHECK(score(Graph(), {}).communities.empty());
}

TEST_CASE("scores take any labels, and refuse a partition with gaps") {
  const Graph graph = letter_graph(barbell);
  const Scores scores = score(graph, {7, 7, 900, 900, 900, 900});
  CHECK(scores.communities[0].label == 900);
  CHECK(scores.communities[1].size == 2);
  CHECK_THROWS_AS(score(graph, {0, 0}), UsageError);
  CHECK_THROWS_AS(score(graph, {0, 0, 0, 1, 1, no_label}), UsageError);
}

TEST_CASE("scores equal a slow recomputation, in every model") {
  const auto kind = GENERATE(GraphKind::undirected, GraphKind::directed, GraphKind::bipartite);
  const auto null = GENERATE(NullModel::configuration, NullModel::uniform, NullModel::constant);
  Random random(2);
  for (int trial = 0; trial < 24; ++trial) {
    const bool is_signed = trial % 3 == 0;
    const Graph graph =
        random_graph({10, 0.4, kind, trial % 2 == 0, is_signed, trial % 4 < 2}, random);
    const Model model{null, 2 * random.uniform(), 2 * random.uniform()};
    const Partition partition = random_partition(10, 4, random);
    const PairwiseEnergy energy(graph, model);
    const Scores scores = score(graph, partition, model);
    CHECK(scores.energy == near(energy(partition)));
    for (const CommunityScores& community : scores.communities) {
      const Partition split = against_the_rest(partition, community.label);
      CHECK(community.adhesion == near(energy(split) - energy(Partition(10, 0))));
      if (is_signed && kind == GraphKind::directed) continue;
      double cut = 0;
      double volume = 0;
      graph.for_each_edge([&](NodeId from, NodeId to, double weight) {
        cut += split[from] == split[to] ? 0 : std::max(0.0, weight);
        volume += (split[from] + split[to]) * std::max(0.0, weight);
      });
      CHECK(community.cut == near(cut));
      CHECK(community.volume == near(volume));
    }
  }
}

TEST_CASE("scores are the same to the last bit at any thread count") {
  constexpr NodeId nodes = 20'000;
  Random random(3);
  EdgeList edges{.node_count = nodes};
  for (NodeId node = 0; node < nodes; ++node) {
    edges.add(node, random.below(nodes), random.uniform() - 0.2);
  }
  const Graph graph(std::move(edges));
  const Partition partition = random_partition(nodes, 5, random);
  const Scores one = score(graph, partition, {}, 1);
  const Scores three = score(graph, partition, {}, 3);
  CHECK(one.energy == three.energy);
  CHECK(one.normalized_cut == three.normalized_cut);
}

}  // namespace spinodal::test
