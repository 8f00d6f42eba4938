#include "igraph/baselines.hpp"

#include <algorithm>
#include <format>

#include "graph/labels.hpp"
#include "igraph/compat.hpp"
#include "igraph/objects.hpp"
#include "spinodal/agreement.hpp"
#include "spinodal/generate.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/oracles.hpp"

namespace spinodal::test {
namespace {

Trial try_baseline(const Graph& graph, const std::string& name, const SolveOptions& options = {}) {
  return run_baseline(graph, "igraph-" + name, options, 60);
}

/// The partition, or else what went wrong.
std::string answer_of(const Trial& trial) {
  if (trial.status == TrialStatus::ok) return spell(trial.solution.partition);
  return std::format("{}: {}", name_of(trial.status), trial.note);
}

}  // namespace

TEST_CASE("every baseline follows the weights, at any scale") {
  const double scale = GENERATE(1e-9, 1e9);
  // Unweighted, this is one clique. Truncated to integers, the small weights would vanish.
  std::string edges;
  for (char from = 'a'; from <= 'h'; ++from) {
    for (char to = 'h'; to > from; --to) {
      edges += std::format("{}{}:{} ", from, to, scale * (from % 2 == to % 2 ? 0.9 : 0.01));
    }
  }
  for (const std::string& name : baseline_names()) {
    CAPTURE(name, scale);
    CHECK(answer_of(run_baseline(letter_graph(edges), name, {}, 60)) == "aceg|bdfh");
  }
}

TEST_CASE("baselines are given the resolution and the null model") {
  const Graph graph = letter_graph("ab:3 ac:3 bc:3 de:3 df:3 ef:3 cd:3");
  for (const char* name : {"leiden", "louvain", "spinglass"}) {
    CAPTURE(name);
    CHECK(answer_of(try_baseline(graph, name, {.model = {.resolution = 4}})) == "a|b|c|d|e|f");
  }
  for (const char* name : {"leiden", "spinglass"}) {
    CHECK(try_baseline(graph, name, {.model = {NullModel::uniform}}).solution.energy == near(-9.6));
  }
  CHECK(answer_of(try_baseline(graph, "leiden", {.model = {NullModel::constant, 2.9}})) ==
        "abc|def");
  CHECK(answer_of(try_baseline(graph, "leiden", {.model = {NullModel::constant, 3.1}})) ==
        "a|b|c|d|e|f");
  CHECK(answer_of(try_baseline(graph, "walktrap", {.model = {.resolution = 2}})) ==
        "unsupported: has no resolution");
}

TEST_CASE("igraph's exact optimum is that of enumeration, with direction and two sides too") {
  const auto kind = GENERATE(GraphKind::undirected, GraphKind::directed, GraphKind::bipartite);
  Random random(5);
  for (int round = 0; round < 5; ++round) {
    const Graph graph =
        random_graph({.nodes = 7, .density = 0.5, .kind = kind, .weighted = true}, random);
    const PairwiseEnergy energy(graph, {});
    double lowest = 0;
    for_each_partition(7, [&](const Partition& each) { lowest = std::min(lowest, energy(each)); });
    CHECK(try_baseline(graph, "optimal").solution.energy == near(lowest));
  }
}

TEST_CASE("signed graphs go to spinglass, and two-sided ones to a directed Leiden") {
  const Graph signs = letter_graph("ab:.6 cd:.6 ac:-.9 bd:-.9 ad:.1");
  CHECK(answer_of(try_baseline(signs, "spinglass")) == "ab|cd");
  CHECK(answer_of(try_baseline(signs, "leiden")) == "unsupported: has no signed model");
  CHECK(answer_of(try_baseline(signs, "leiden", {.model = {NullModel::constant, 0.1}})) == "ab|cd");
  const Graph sides = letter_graph("ag ah bg bh cf ce df de bf", GraphKind::bipartite);
  CHECK(answer_of(try_baseline(sides, "leiden")) ==
        (igraph::has_directed_leiden ? "abgh|cdef" : "unsupported: has no bipartite model"));
}

TEST_CASE("a baseline keeps a constraint or says that it cannot") {
  const Graph graph = letter_graph(barbell);
  const Trial capped =
      try_baseline(graph, "spinglass", {.model = {.resolution = 4}, .constraints = {.spins = 2}});
  CHECK(std::ranges::max(capped.solution.partition) == 1);
  const Partition pins = {70, no_label, 9, no_label, no_label, 9};
  const Partition pinned =
      try_baseline(graph, "label-propagation", {.constraints = {.pins = pins}}).solution.partition;
  CHECK((pinned.at(2) == pinned.at(5) && pinned.at(0) != pinned.at(2)));
  CHECK(answer_of(try_baseline(graph, "leiden", {.constraints = {.initial = pins}})) == "abc|def");
  CHECK(try_baseline(graph, "leiden", {.constraints = {.max_size = 2}}).status ==
        TrialStatus::unsupported);
}

TEST_CASE("spinglass is not held to its usual 25 spins") {
  const Graph ring(generate({.kind = Generator::ring, .degree = 3, .groups = 20}).edges);
  CHECK(try_baseline(ring, "spinglass", {.model = {.resolution = 3}}).note == "30 spins");
}

TEST_CASE("a baseline that refuses, is too slow or is out of its depth says so") {
  CHECK_THAT(answer_of(try_baseline(letter_graph("ab cd"), "spinglass")),
             mentions("refused") && mentions("connected"));
  const Graph large(generate({.nodes = 3000}).edges);
  CHECK(run_baseline(large, "igraph-spinglass", {}, 0.02).status == TrialStatus::timeout);
  CHECK(try_baseline(large, "optimal").status == TrialStatus::skipped);
  const std::atomic<bool> interrupt = true;
  CHECK(try_baseline(large, "spinglass", {.run = {.interrupt = &interrupt}}).status ==
        TrialStatus::interrupted);
}

TEST_CASE("the seed decides a baseline's run, and restarts only improve on it") {
  const Graph graph(generate({.nodes = 300, .degree = 6, .mixing = 0.7}).edges);
  const Solution once = try_baseline(graph, "louvain").solution;
  CHECK(try_baseline(graph, "louvain").solution.partition == once.partition);
  CHECK(try_baseline(graph, "louvain", {.run = {.seed = 2}}).solution.partition != once.partition);
  const Solution best = try_baseline(graph, "louvain", {.budget = {.time_limit = 0.1}}).solution;
  CHECK(best.trace.front().energy == once.energy);
  CHECK(best.energy <= once.energy);
  CHECK(best.stopped_by == StopReason::time_limit);
}

TEST_CASE("agreement has the values of igraph") {
  Random random(8);
  for (int round = 0; round < 20; ++round) {
    const Partition first = number_by_size(random_partition(60, 2 + random.below(9U), random));
    const Partition second = number_by_size(random_partition(60, 2 + random.below(30U), random));
    igraph::OwnedIntegers one(igraph_vector_int_init, 60);
    igraph::OwnedIntegers other(igraph_vector_int_init, 60);
    for (NodeId node = 0; node < 60; ++node) {
      one[node] = first[node];
      other[node] = second[node];
    }
    const Agreement ours = agreement(first, second);
    for (const auto& [measure, value] : {std::pair{IGRAPH_COMMCMP_NMI, ours.nmi},
                                         {IGRAPH_COMMCMP_VI, ours.vi},
                                         {IGRAPH_COMMCMP_ADJUSTED_RAND, ours.ari}}) {
      double theirs = 0;
      igraph_compare_communities(one.get(), other.get(), &theirs, measure);
      CHECK(value == near(theirs));
    }
  }
}

}  // namespace spinodal::test
