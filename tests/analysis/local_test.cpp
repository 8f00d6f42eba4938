#include "spinodal/local.hpp"

#include <algorithm>
#include <numeric>

#include "spinodal/errors.hpp"
#include "spinodal/generate.hpp"
#include "spinodal/scores.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/oracles.hpp"

namespace spinodal::test {
namespace {

using Nodes = std::vector<NodeId>;

/// The community under the seed's label, and every other node alone.
Partition among_singletons(const Graph& graph, const LocalCommunity& community, NodeId seed) {
  Partition partition(graph.node_count());
  std::iota(partition.begin(), partition.end(), Label{0});
  for (const NodeId node : community.nodes) partition[node] = seed;
  return partition;
}

void check_local_scores(const LocalCommunity& community, const CommunityScores& expected) {
  CHECK(expected.connected);
  CHECK(community.inner == near(expected.inner));
  CHECK(community.cut == near(expected.cut));
  CHECK(community.conductance.value_or(-1) == near(expected.conductance.value_or(-1)));
  CHECK(community.cohesion == near(expected.cohesion));
  CHECK(community.adhesion == near(expected.adhesion));
}

void check_no_step_gains(const Graph& graph, const Model& model, const Partition& partition) {
  const PairwiseEnergy energy(graph, model);
  for (NodeId node = 1; node < graph.node_count(); ++node) {
    bool befriended = false;
    graph.links().for_each_link(node, [&](NodeId other, double weight) {
      befriended |= weight > 0 && partition[other] == 0;
    });
    Partition changed = partition;
    changed[node] = partition[node] == 0 ? node : 0;
    if (befriended) CHECK(energy(changed) >= energy(partition) - 1e-9);
  }
}

TEST_CASE("the community of a barbell's node is its triangle") {
  const Graph graph = letter_graph("ab:.5 ac:.5 bc:.5 de:.5 df:.5 ef:.5 cd:.5");
  const LocalSearch search =
      GENERATE(false, true) ? LocalSearch(graph, Model{}) : LocalSearch(graph);
  const LocalCommunity community = search.grow(Nodes{0});
  CHECK(community.nodes == Nodes{0, 1, 2});
  CHECK(community.inner == near(1.5));
  CHECK(community.cut == near(0.5));
  CHECK(community.cohesion == near(0.625));
  CHECK(community.adhesion == near(-1.25));
  CHECK(search.grow(Nodes{3}).nodes == Nodes{3, 4, 5});
  CHECK(search.grow(Nodes{0}, {.max_size = 2}).nodes == Nodes{0, 1});
  CHECK(std::ranges::includes(search.grow(Nodes{5, 0, 5}).nodes, Nodes{0, 5}));
}

TEST_CASE("a local community is stable and scored as any other, in every model") {
  const auto kind = GENERATE(GraphKind::undirected, GraphKind::directed, GraphKind::bipartite);
  const auto null = GENERATE(NullModel::configuration, NullModel::uniform, NullModel::constant);
  Random random(1);
  for (int trial = 0; trial < 12; ++trial) {
    const Graph graph =
        random_graph({12, 0.35, kind, true, trial % 2 == 0, trial % 3 == 0}, random);
    const Model model{null, 0.3 + random.uniform(), 0.7};
    const LocalCommunity community = LocalSearch(graph, model).grow(Nodes{0});
    const Partition partition = among_singletons(graph, community, 0);
    CAPTURE(kind, null, trial);
    check_local_scores(community, score(graph, partition, model).communities.front());
    check_no_step_gains(graph, model, partition);
  }
}

TEST_CASE("with no model the search finds the node's planted group", "[slow]") {
  const double mixing = GENERATE(0.1, 0.3, 0.5);
  const GeneratedGraph lfr = generate({.nodes = 2000, .mixing = mixing});
  const Graph graph(lfr.edges);
  const LocalSearch search(graph);
  constexpr NodeId seeds = 10;
  double f1 = 0;
  for (NodeId seed = 0; seed < seeds; ++seed) {
    const Nodes found = search.grow(Nodes{seed}).nodes;
    const auto shared =
        std::ranges::count(found, lfr.truth[seed], [&](NodeId node) { return lfr.truth[node]; });
    const auto sizes = std::ssize(found) + std::ranges::count(lfr.truth, lfr.truth[seed]);
    f1 += 2 * static_cast<double>(shared) / static_cast<double>(sizes) / seeds;
  }
  CHECK(f1 > 0.9);
}

TEST_CASE("in a dense weighted graph each node gets its own group and no other", "[slow]") {
  // The chance of a link, and the mean weights inside a group and between two.
  const auto [density, inside, between] =
      GENERATE(table<double, double, double>({{0.6, 10, 1}, {1, 4, 1}, {1, 3, -0.1}}));
  const NodeId groups = GENERATE(6U, 12U);
  constexpr NodeId group_size = 15;
  Random random(3);
  EdgeList edges{.node_count = groups * group_size};
  random_graph({edges.node_count, density}, random)
      .for_each_edge([&](NodeId from, NodeId to, double) {
        edges.add(
            from, to,
            (from / group_size == to / group_size ? inside : between) + random.uniform() - 0.5);
      });
  const Graph graph(edges);
  const LocalSearch search(graph);
  for (NodeId group = 0; group < 6; ++group) {
    Nodes members(group_size);
    std::ranges::iota(members, group * group_size);
    CAPTURE(density, inside, groups, group);
    CHECK(search.grow(Nodes{members[group]}).nodes == members);
  }
}

TEST_CASE("a group is connected and scored as any other, whatever the kind of graph and the unit") {
  const auto kind = GENERATE(GraphKind::undirected, GraphKind::directed, GraphKind::bipartite);
  Random random(2);
  for (int trial = 0; trial < 12; ++trial) {
    const Graph graph = random_graph({20, 0.2, kind, true, trial % 2 == 0, trial % 3 == 0}, random);
    const LocalCommunity community = LocalSearch(graph).grow(Nodes{0});
    CAPTURE(kind, trial);
    check_local_scores(community,
                       score(graph, among_singletons(graph, community, 0)).communities.front());
    CHECK(LocalSearch(graph).grow(Nodes{0}, {.max_size = 3}).nodes.size() <= 3);
    EdgeList scaled{graph.node_count(), kind};
    graph.for_each_edge(
        [&](NodeId from, NodeId to, double weight) { scaled.add(from, to, weight * 0x1p-40); });
    for (NodeId node = 0; kind == GraphKind::bipartite && node < graph.node_count(); ++node) {
      scaled.sides.push_back(static_cast<std::uint8_t>(graph.side(node)));
    }
    CHECK(LocalSearch(Graph(scaled)).grow(Nodes{0}).nodes == community.nodes);
  }
}

TEST_CASE(
    "each node of a ring of cliques gets its clique, for work that ignores the ring's length") {
  const double degree = GENERATE(2, 3, 9);
  const GeneratedGraph ring = generate({.kind = Generator::ring, .degree = degree, .groups = 500});
  const Graph graph(ring.edges);
  const LocalSearch search(graph);
  for (NodeId seed = 0; seed < 20; ++seed) {
    CAPTURE(degree, seed);
    const LocalCommunity clique = search.grow(Nodes{seed});
    CHECK(static_cast<double>(clique.nodes.size()) == degree + 1);
    CHECK(clique.cut == 2);
    CHECK(clique.visited < 100);
  }
}

TEST_CASE("a hub among the neighbours does not hide a light group") {
  const Graph graph =
      letter_graph("ab:3 ac:3 bc:3 ah hd:9 he:9 hf:9 hg:9 de:9 fg:9 df:9 eg:9 dg:9 ef:9 gi:9 ij:9");
  CHECK(LocalSearch(graph).grow(Nodes{0}).nodes == Nodes{0, 1, 2});
}

TEST_CASE("members that lose their path to the seed are dropped") {
  const Graph graph = letter_graph("ab:1.5 bc:1.6 cd:9 de:9 ce:9 df:9 ef:9 cf:9");
  CHECK(LocalSearch(graph, Model{NullModel::constant, 0.7}).grow(Nodes{0}).nodes == Nodes{0, 1});
}

TEST_CASE("a local search looks no further than the community's neighbours") {
  EdgeList ring{.node_count = 4000};
  for (NodeId node = 0; node < ring.node_count; ++node) {
    for (NodeId other = node / 5 * 5; other < node; ++other) ring.add(other, node);
    if (node % 5 == 4) ring.add(node, (node + 1) % ring.node_count);
  }
  const Graph graph(std::move(ring));
  const LocalCommunity clique = LocalSearch(graph, Model{NullModel::constant, 0.5}).grow(Nodes{12});
  CHECK(clique.nodes == Nodes{10, 11, 12, 13, 14});
  CHECK(clique.visited == 7);
}

TEST_CASE("a local search checks its seeds") {
  const Graph graph = letter_graph(barbell + " g");
  const LocalSearch search(graph);
  CHECK(search.grow(Nodes{6}).nodes == Nodes{6});
  CHECK_THROWS_AS(search.grow({}), UsageError);
  CHECK_THROWS_AS(search.grow(Nodes{7}), UsageError);
  CHECK_THROWS_AS(search.grow(Nodes{0, 1}, {.max_size = 1}), UsageError);
}

TEST_CASE("growth around a hub stops where the next leaf would gain nothing") {
  // Enough leaves to spend the allowance for queueing steps again.
  EdgeList star{.node_count = 10'001};
  for (NodeId leaf = 1; leaf < star.node_count; ++leaf) star.add(0, leaf);
  const Graph graph(std::move(star));
  CHECK(LocalSearch(graph, Model{NullModel::uniform}).grow(Nodes{0}).nodes.size() == 5001);
}

}  // namespace
}  // namespace spinodal::test
