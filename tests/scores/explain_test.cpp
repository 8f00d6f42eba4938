#include "spinodal/explain.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "spinodal/errors.hpp"
#include "spinodal/scores.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"

namespace spinodal::test {
namespace {

/// A star whose centre has `inside` leaves in its community, and `outside` in each of `others`.
NodeRole centre_of_star(NodeId inside, NodeId others, NodeId outside) {
  Partition partition(1 + inside, 0);
  for (Label other = 1; other <= others; ++other) partition.insert(partition.end(), outside, other);
  EdgeList edges{static_cast<NodeId>(partition.size())};
  for (NodeId leaf = 1; leaf < partition.size(); ++leaf) edges.add(0, leaf);
  return node_roles(Graph(std::move(edges)), partition).front();
}

/// Over every set of as many nodes as the community has.
double share_of_sets_with(NodeId hits, const Partition& values, Label value, int size) {
  unsigned marked = 0;
  for (std::size_t node = 0; node < values.size(); ++node)
    marked |= (values[node] == value ? 1U : 0U) << node;
  double sets = 0;
  double reaching = 0;
  for (unsigned set = 0; set < 1U << values.size(); ++set) {
    if (std::popcount(set) != size) continue;
    ++sets;
    reaching += std::cmp_greater_equal(std::popcount(set & marked), hits) ? 1 : 0;
  }
  return reaching / sets;
}

}  // namespace

TEST_CASE("each of the seven roles has its region, which holds its upper edge") {
  CHECK(centre_of_star(2, 0, 0).role == Role::ultra_peripheral);
  CHECK(centre_of_star(2, 1, 1).role == Role::peripheral);
  CHECK(centre_of_star(1, 4, 1).participation == near(0.8));
  CHECK(centre_of_star(1, 4, 1).role == Role::connector);
  CHECK(centre_of_star(1, 5, 1).role == Role::kinless);
  CHECK(centre_of_star(9, 1, 1).within_z == near(3));
  CHECK(centre_of_star(9, 1, 1).role == Role::provincial_hub);
  CHECK(centre_of_star(9, 3, 9).role == Role::connector_hub);
  CHECK(role_name(centre_of_star(9, 4, 9).role) == "kinless hub");
}

TEST_CASE("roles ignore loops, rounding and the unit of the weights") {
  const Partition partition = letter_partition("abc|def|g");
  for (const std::string unit : {"1", "0.1", "1e200", "1e-200"}) {
    std::string edges = "g aa:7";
    for (const char* edge : {"ab", "ac", "bc", "cd", "de", "ef"})
      edges += std::string(" ") + edge + ":" + unit;
    const std::vector<NodeRole> roles = node_roles(letter_graph(edges), partition);
    CHECK(roles[0].within_z == 0);
    CHECK(roles[4].within_z == near(std::sqrt(2)));
    CHECK(roles[2].participation == near(4.0 / 9));
    CHECK(roles[2].inside_share.value() == near(2.0 / 3));
    CHECK(roles[6].participation == 0);
    CHECK_FALSE(roles[6].inside_share);
  }
}

TEST_CASE("negative links have a participation of their own, and make nobody well linked") {
  const Graph graph = letter_graph("ab:2 bc:1 ac:-9 ad:-9 de");
  const Partition partition = letter_partition("abc|de");
  const NodeRole role = node_roles(graph, partition).front();
  CHECK(role.participation == 0);
  CHECK(role.negative_participation == near(0.5));
  CHECK(best_linked(graph, partition, 2) == std::vector<std::vector<NodeId>>{{1, 0}, {3, 4}});
}

TEST_CASE("the asymmetric modularity weighs the two signs as Rubinov and Sporns do") {
  const Partition halves = letter_partition("abc|def");
  const Graph graph = letter_graph(barbell + " af:-1");
  CHECK(score(graph, halves).asymmetric_modularity.value() == near(47.0 / 112));
  CHECK(score(graph, halves, {NullModel::constant, 2, 3}).asymmetric_modularity.value() ==
        near(47.0 / 112));
  CHECK(score(letter_graph("ab:-1"), letter_partition("a|b")).asymmetric_modularity.value() ==
        near(0.5));
  CHECK_FALSE(score(letter_graph(barbell), halves).asymmetric_modularity);
}

TEST_CASE("the graph of communities sums the weights, and their modularities add up") {
  Random random(21);
  for (int trial = 0; trial < 60; ++trial) {
    const auto kind = static_cast<GraphKind>(trial % 3);
    const Graph graph = random_graph({12, 0.5, kind, true, trial % 2 == 0, trial % 3 < 2}, random);
    const Partition partition = random_partition(12, 4, random);
    std::map<std::pair<Label, Label>, double> lacking;
    graph.for_each_edge([&](NodeId from, NodeId to, double weight) {
      std::pair ends(partition[from], partition[to]);
      if (kind != GraphKind::directed && ends.first > ends.second)
        std::swap(ends.first, ends.second);
      lacking[ends] += weight;
    });
    community_graph(graph, partition).for_each_edge([&](NodeId from, NodeId to, double weight) {
      lacking[{from, to}] -= weight;
    });
    for (const auto& [ends, weight] : lacking) CHECK(weight == near(0));

    const Scores scores = score(graph, partition, {NullModel::uniform, 2});
    double sum = 0;
    for (const CommunityScores& community : scores.communities) sum += community.modularity.value();
    CHECK(sum == near(score(graph, partition).modularity.value()));
  }
}

TEST_CASE("the chance of a dominant value is that of enumeration") {
  Random random(5);
  for (int trial = 0; trial < 40; ++trial) {
    const Partition partition = random_partition(11, 3, random);
    const Partition values = random_partition(11, static_cast<Label>(1 + trial % 4), random);
    const auto found = dominant_values(partition, values);
    for (Label label = 0; label < found.size(); ++label) {
      const auto size = static_cast<int>(std::ranges::count(partition, label));
      REQUIRE(found[label].has_value() == (size > 0));
      if (size == 0) continue;
      const DominantValue& dominant = *found[label];
      CHECK(dominant.p == near(share_of_sets_with(dominant.count, values, dominant.value, size)));
    }
  }
}

TEST_CASE("nodes without a value are left out, and a tie goes to the rarer value") {
  const auto found = dominant_values({0, 0, 0, 1, 1, 2}, {0, 1, no_label, 0, 0, no_label});
  CHECK(found[0].value().value == 1);
  CHECK(found[0].value().share == near(0.5));
  CHECK(found[0].value().enrichment == near(2));
  CHECK_FALSE(found[2]);
}

TEST_CASE("values dealt at random are seldom called enriched in any community") {
  constexpr int trials = 300;
  Random random(8);
  int raw_alarms = 0;
  int alarms = 0;
  for (int trial = 0; trial < trials; ++trial) {
    double least = 1;
    double least_adjusted = 1;
    const Partition partition = random_partition(400, 10, random);
    for (const auto& found : dominant_values(partition, random_partition(400, 5, random))) {
      least = std::min(least, found.value().p);
      least_adjusted = std::min(least_adjusted, found.value().p_adjusted);
    }
    raw_alarms += least < 0.05 ? 1 : 0;
    alarms += least_adjusted < 0.05 ? 1 : 0;
  }
  CHECK(raw_alarms > trials / 2);
  CHECK(alarms <= trials / 20);
}

TEST_CASE("explaining needs a small label for each node") {
  const Graph graph = letter_graph("ab");
  CHECK_THROWS_AS(node_roles(graph, {0}), UsageError);
  CHECK_THROWS_AS(best_linked(graph, {0, no_label}), UsageError);
  CHECK_THROWS_AS(community_graph(graph, {0, 2}), UsageError);
  CHECK_THROWS_AS(dominant_values({0, 0}, {0, 2}), UsageError);
}

}  // namespace spinodal::test
