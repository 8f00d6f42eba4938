#include "spinodal/sample.hpp"

#include <atomic>
#include <cmath>

#include "spinodal/agreement.hpp"
#include "spinodal/errors.hpp"
#include "spinodal/generate.hpp"
#include "support/boltzmann.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/solving.hpp"

namespace spinodal::test {
namespace {

void check_against_enumeration(const Graph& graph, SampleOptions options) {
  options.pairs = PairChoice::all;
  const Sampling result = sample(graph, options);
  const Distribution chances =
      boltzmann_distribution(graph, options.model, {}, result.spins, result.temperature);
  CHECK(result.pairs.size() == graph.node_count() * (graph.node_count() - 1) / 2);
  for (const CoAssignment& pair : result.pairs) {
    double together = 0;
    for (const auto& [partition, chance] : chances) {
      if (partition[pair.first] == partition[pair.second]) together += chance;
    }
    CHECK(pair.chance == Approx(together).margin(0.04));
  }
}

}  // namespace

TEST_CASE("co-assignment equals enumeration on tiny graphs, in every model") {
  Random random(3);
  for (int trial = 0; trial < 6; ++trial) {
    CAPTURE(trial);
    const auto [graph, model] = random_tiny_problem(7 * trial, random);
    check_against_enumeration(graph, {.model = model, .spins = 2 + trial % 3});
  }
}

TEST_CASE("cold chains still cross between tied optima") {
  check_against_enumeration(letter_graph("ab bc cd de ef fa"),
                            {.spins = 3, .temperature = 0.05, .sweeps = 4000});
}

TEST_CASE("chains that a budget ends are as exact") {
  check_against_enumeration(letter_graph("ab ac bc cd de df ef"),
                            {.spins = 3, .budget = {Effort::fast, {}, 150}});
}

TEST_CASE("a node between two triangles is shared evenly, and their far corners are surer") {
  const Sampling result = sample(letter_graph("ab ac bc de df ef cx xd"));
  CHECK(spell({result.consensus.begin(), result.consensus.end() - 1}) == "abc|def");
  CHECK(result.confidence[6] == Approx(0.5).margin(0.08));
  CHECK(result.runner_up[6] == 1 - result.consensus[6]);
  CHECK(result.confidence[0] > 0.85);
  CHECK(result.confidence[5] > 0.85);
  CHECK(result.diagnosis.agree);
  CHECK(result.diagnosis.structured);
}

TEST_CASE("sampling finds planted groups that the optimum misses, and knows where it is right") {
  const GeneratedGraph planted = generate(
      {.kind = Generator::planted, .nodes = 1500, .degree = 8, .groups = 3, .ratio = 0.22});
  const Graph graph(planted.edges);
  const Sampling result = sample(graph, {.budget = {Effort::fast}});
  CHECK(result.spins == 3);
  CHECK(result.diagnosis.structured);
  CHECK(agreement(result.consensus, planted.truth).ami > 0.5);
  CHECK(agreement(solve(graph, {.budget = {.work = 3}}).partition, planted.truth).ami < 0.3);
  Partition sure = result.consensus;
  Partition unsure = result.consensus;
  for (std::size_t node = 0; node < sure.size(); ++node) {
    (result.confidence[node] > 0.8 ? unsure : sure)[node] = no_label;
  }
  CHECK(agreement(sure, planted.truth).ami > agreement(unsure, planted.truth).ami + 0.3);
}

TEST_CASE("a random graph and a clique show no structure") {
  const Graph random(
      generate({.kind = Generator::planted, .nodes = 600, .degree = 8, .groups = 1}).edges);
  CHECK_FALSE(sample(random, {.budget = {Effort::fast}}).diagnosis.structured);
  CHECK_FALSE(sample(letter_graph("ab ac ad ae bc bd be cd ce de"), {.budget = {Effort::fast}})
                  .diagnosis.structured);
}

TEST_CASE("chains that are frozen apart say so, the same on any number of threads") {
  const Graph random(
      generate({.kind = Generator::planted, .nodes = 600, .degree = 8, .groups = 1}).edges);
  SampleOptions options{.spins = 4, .temperature = 0.05, .sweeps = 100, .run = {.threads = 1}};
  const Sampling result = sample(random, options);
  CHECK_FALSE(result.diagnosis.agree);
  options.run.threads = 3;
  const Sampling again = sample(random, options);
  CHECK(again.confidence == result.confidence);
  CHECK(again.runner_up == result.runner_up);
}

TEST_CASE("sampling gives every node a row without edges, and when stopped at once") {
  CHECK(sample(Graph(), {.sweeps = 8}).consensus.empty());
  CHECK(sample(letter_graph("a"), {.sweeps = 8}).confidence == std::vector{1.0});
  CHECK_FALSE(sample(letter_graph("a b c"), {.budget = {Effort::fast}}).diagnosis.structured);
  const std::atomic<bool> interrupt = true;
  const Sampling stopped = sample(letter_graph(barbell), {.run = {.interrupt = &interrupt}});
  CHECK(stopped.stopped_by == StopReason::interrupt);
  CHECK(spell(stopped.consensus) == "abc|def");
  CHECK(stopped.samples == 0);
  CHECK(std::isnan(stopped.confidence[0]));
  CHECK_FALSE(stopped.diagnosis.agree);
  CHECK(find_optima(letter_graph(barbell), {.run = {.interrupt = &interrupt}}, 9).runs == 1);
}

TEST_CASE("the work of a sample replays it, wherever it stopped") {
  const Graph graph(
      generate({.kind = Generator::planted, .nodes = 300, .degree = 8, .groups = 3}).edges);
  for (const std::optional<double> limit : {{0.002}, {0.01}, {0.05}, std::optional<double>()}) {
    CAPTURE(limit.value_or(-1));
    const Sampling first = sample(graph, {.budget = {Effort::fast, limit}});
    CHECK(first.stopped_by == (limit ? StopReason::time_limit : StopReason::effort));
    const Sampling again =
        sample(graph, {.budget = {Effort::fast, {}, first.work}, .run = {.threads = 3}});
    CHECK(again.consensus == first.consensus);
    CHECK(again.samples == first.samples);
    CHECK((first.samples == 0 || again.confidence == first.confidence));
  }
}

TEST_CASE("chains go on past the effort while the work lasts, and keep few samples") {
  const Graph graph(
      generate({.kind = Generator::planted, .nodes = 2000, .degree = 2, .groups = 2}).edges);
  SampleOptions options{.spins = 2, .chains = 2, .budget = {Effort::fast, {}, 1100}};
  const Sampling longer = sample(graph, options);
  CHECK(longer.sweeps > 2000);
  CHECK(longer.samples < longer.sweeps);
  options.sweeps = 100'000'000;
  CHECK(sample(graph, options).confidence == longer.confidence);
  options.sweeps = 10;
  const Sampling capped = sample(graph, options);
  CHECK(capped.sweeps == 10);
  CHECK(capped.stopped_by == StopReason::effort);
}

TEST_CASE("a sample cut short among trials that show nothing keeps the quick partition") {
  const GeneratedGraph ring = generate({.kind = Generator::ring, .degree = 9, .groups = 30});
  const Sampling result = sample(Graph(ring.edges), {.budget = {.work = 20}});
  CHECK(result.trials_cut_short);
  CHECK(agreement(result.consensus, ring.truth).ami == near(1));
}

TEST_CASE("sampling refuses options out of range") {
  const Graph graph = letter_graph(barbell);
  CHECK_THROWS_AS(sample(graph, {.spins = 7}), UsageError);
  CHECK_THROWS_AS(sample(graph, {.temperature = 0}), UsageError);
  CHECK_THROWS_AS(sample(graph, {.chains = 1}), UsageError);
  CHECK_THROWS_WITH(sample(Graph(EdgeList{2001}), {.pairs = PairChoice::all}),
                    mentions("at most 2000 nodes"));
}

TEST_CASE("independent runs list the five optima of a six-cycle") {
  const Graph ring = letter_graph("ab bc cd de ef fa");
  const Optima optima = find_optima(ring, {.budget = {.work = 9}}, 200);
  REQUIRE(optima.distinct.size() == 5);
  std::size_t runs = 0;
  for (const Optimum& optimum : optima.distinct) {
    CHECK(optimum.energy == near(-1));
    runs += optimum.runs;
  }
  CHECK(runs == 200);
}

}  // namespace spinodal::test
