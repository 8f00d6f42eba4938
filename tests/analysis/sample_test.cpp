#include "spinodal/sample.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <ranges>

#include "spinodal/agreement.hpp"
#include "spinodal/errors.hpp"
#include "spinodal/generate.hpp"
#include "spinodal/scores.hpp"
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

/// Whether each node has the commonest true group of its community.
std::vector<bool> rightly_placed(const Partition& found, const Partition& truth) {
  std::vector counts(std::ranges::max(found) + 1, std::vector<int>(std::ranges::max(truth) + 1));
  for (const auto [community, group] : std::views::zip(found, truth)) ++counts[community][group];
  std::vector<bool> right;
  for (const auto [community, group] : std::views::zip(found, truth)) {
    right.push_back(counts[community][group] == std::ranges::max(counts[community]));
  }
  return right;
}

/// The chance that a rightly placed node scores higher than a misplaced one.
double area_under_curve(const std::vector<double>& scores, const std::vector<bool>& right) {
  double wins = 0;
  double pairs = 0;
  for (std::size_t bad = 0; bad < right.size(); ++bad) {
    for (std::size_t good = 0; !right[bad] && good < right.size(); ++good) {
      if (!right[good]) continue;
      ++pairs;
      wins += scores[good] == scores[bad] ? 0.5 : scores[good] > scores[bad] ? 1 : 0;
    }
  }
  return wins / pairs;
}

std::vector<double> inside_shares(const Graph& graph, const Partition& partition) {
  std::vector<double> shares;
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    const std::span neighbours = graph.links().neighbours(node);
    const auto inside = std::ranges::count(neighbours, partition[node],
                                           [&](NodeId other) { return partition[other]; });
    shares.push_back(neighbours.empty()
                         ? 1
                         : static_cast<double>(inside) / static_cast<double>(neighbours.size()));
  }
  return shares;
}

GeneratedGraph planted_groups(NodeId nodes, NodeId groups, double ratio) {
  return generate(
      {.kind = Generator::planted, .nodes = nodes, .degree = 8, .groups = groups, .ratio = ratio});
}

}  // namespace

TEST_CASE("co-assignment equals enumeration on tiny graphs, in every model", "[slow]") {
  Random random(3);
  for (int trial = 0; trial < 6; ++trial) {
    CAPTURE(trial);
    const auto [graph, model] = random_tiny_problem(7 * trial, random);
    check_against_enumeration(graph, {.model = model, .spins = 2 + trial % 3, .temperature = 1});
  }
}

TEST_CASE("chains with many spins are as exact", "[slow]") {
  const Graph graph = letter_graph("ab ac bc cd de df ef fg gh hi");
  const Sampling result = sample(
      graph,
      {.model = {.resolution = 0}, .spins = 9, .temperature = 0.5, .pairs = PairChoice::edges});
  // Without a null model, a bridge is independent of every other link.
  CHECK(result.pairs.back().chance == Approx(std::exp(2) / (std::exp(2) + 8)).margin(0.04));
}

TEST_CASE("cold chains still cross between tied optima", "[slow]") {
  check_against_enumeration(letter_graph("ab bc cd de ef fa"),
                            {.spins = 3, .temperature = 0.05, .sweeps = 4000});
}

TEST_CASE("chains that a budget ends are as exact") {
  check_against_enumeration(letter_graph("ab ac bc cd de df ef"),
                            {.spins = 3, .temperature = 1, .budget = {Effort::fast, {}, 600}});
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

TEST_CASE("sampling finds planted groups that the optimum misses, with calibrated confidence",
          "[slow]") {
  const GeneratedGraph planted = planted_groups(1500, 3, 0.22);
  const Graph graph(planted.edges);
  const Sampling result = sample(graph, {.budget = {Effort::fast}});
  CHECK(result.spins == 3);
  CHECK(result.diagnosis.structured);
  CHECK(agreement(result.consensus, planted.truth).ami > 0.5);
  CHECK(agreement(solve(graph, {.budget = {Effort::fast}}).partition, planted.truth).ami < 0.3);

  const std::vector<bool> right = rightly_placed(result.consensus, planted.truth);
  CHECK(area_under_curve(result.confidence, right) >
        area_under_curve(inside_shares(graph, result.consensus), right) + 0.02);
  for (const auto& [low, high] : {std::pair(0.0, 0.7), {0.7, 0.9}, {0.9, 1.0}}) {
    double count = 0;
    double gap = 0;
    for (const auto [confidence, is_right] : std::views::zip(result.confidence, right)) {
      if (confidence <= low || confidence > high) continue;
      ++count;
      gap += (is_right ? 1 : 0) - confidence;
    }
    CAPTURE(low, count);
    CHECK(std::abs(gap / count) < 1.5 / std::sqrt(count));  // Three standard errors at most.
  }
}

TEST_CASE("the consensus keeps the scale of the resolution, and no node is cut off", "[slow]") {
  const double resolution = GENERATE(0.1, 1.0, 10.0, 40.0);
  const Graph graph(generate({.nodes = 300, .degree = 8, .mixing = 0.2}).edges);
  const Model model{.resolution = resolution};
  const Partition consensus = sample(graph, {.model = model, .budget = {Effort::fast}}).consensus;
  const Partition best = solve(graph, {.model = model}).partition;
  CHECK(*score(graph, consensus, model).modularity_at_resolution >
        *score(graph, best, model).modularity_at_resolution - 0.05);
  for (const auto [community, share] :
       std::views::zip(consensus, inside_shares(graph, consensus))) {
    if (share == 0) CHECK(std::ranges::count(consensus, community) == 1);
  }
}

TEST_CASE("a given partition keeps its labels, and its misplaced nodes stand out") {
  const GeneratedGraph planted = planted_groups(300, 3, 0.04);
  const auto label_of = [](Label group) { return 1000 + 7 * (group % 3); };
  Partition given;
  std::vector<bool> right;
  for (const Label group : planted.truth) {
    right.push_back(given.size() % 20 != 0);
    given.push_back(label_of(right.back() ? group : group + 1));
  }
  const Sampling result =
      sample(Graph(planted.edges), {.budget = {Effort::fast}, .partition = given});
  CHECK(result.consensus == given);
  CHECK(area_under_curve(result.confidence, right) > 0.98);
  CHECK(result.runner_up[20] == label_of(planted.truth[20]));
}

TEST_CASE("a partition that a search found in noise gets little confidence", "[slow]") {
  const Graph noise(
      generate({.kind = Generator::planted, .nodes = 500, .degree = 5, .groups = 1}).edges);
  const Sampling result =
      sample(noise, {.budget = {Effort::fast}, .partition = solve(noise).partition});
  CHECK(result.mean_confidence < 0.3);
  CHECK_FALSE(result.diagnosis.structured);
}

TEST_CASE("every kind of graph gets its groups, whatever the unit of its weights", "[slow]") {
  const auto kind = GENERATE(GraphKind::undirected, GraphKind::directed, GraphKind::bipartite);
  const bool is_signed = GENERATE(false, true);
  CAPTURE(kind, is_signed);
  constexpr NodeId nodes = 90;
  const auto truth = std::views::iota(NodeId{0}, nodes) |
                     std::views::transform([](NodeId node) { return node / 30; }) |
                     std::ranges::to<Partition>();
  const auto sample_in = [&](double unit) {
    Random random(5);
    EdgeList edges{nodes, kind};
    for (NodeId node = 0; node < nodes; ++node) {
      if (kind == GraphKind::bipartite) edges.sides.push_back(static_cast<std::uint8_t>(node % 2));
      for (NodeId other = 1 - node % 2; other < nodes; other += 2) {
        const bool inside = truth[node] == truth[other];
        if (random.uniform() > (inside ? 0.3 : 0.02)) continue;
        edges.add(node, other, unit * random.log_uniform(1, 4) * (is_signed && !inside ? -1 : 1));
      }
    }
    return sample(Graph(std::move(edges)), {.budget = {Effort::fast}, .run = {.threads = 1}});
  };
  const Sampling result = sample_in(1);
  CHECK(agreement(result.consensus, truth).ami > 0.9);
  CHECK(result.mean_confidence > 0.9);
  const Sampling scaled = sample_in(0x1p-30);
  CHECK(scaled.consensus == result.consensus);
  CHECK(scaled.mean_confidence.value_or(0) ==
        Approx(result.mean_confidence.value_or(1)).margin(0.01));
  CHECK(scaled.temperature == Approx(result.temperature * 0x1p-30).epsilon(0.1));
}

TEST_CASE("a component that is one community is sure, and needs no samples") {
  const Sampling mixed = sample(letter_graph(barbell + " gh i"), {.pairs = PairChoice::edges});
  CHECK(spell(mixed.consensus) == "abc|def|gh|i");
  CHECK(mixed.confidence[6] == 1);
  CHECK(mixed.pairs.back().chance == 1);
  const Sampling pairs = sample(letter_graph("ab cd ef"));
  CHECK(pairs.samples == 0);
  CHECK(pairs.mean_confidence == 1);
}

TEST_CASE("a random graph and a clique show no structure", "[slow]") {
  const Graph random(
      generate({.kind = Generator::planted, .nodes = 600, .degree = 8, .groups = 1}).edges);
  CHECK_FALSE(sample(random, {.budget = {Effort::fast}}).diagnosis.structured);
  CHECK_FALSE(sample(letter_graph("ab ac ad ae bc bd be cd ce de"), {.budget = {Effort::fast}})
                  .diagnosis.structured);
}

TEST_CASE("the progress of a sample rises in small steps to 1, with trials or without", "[slow]") {
  const Graph graph(
      generate({.kind = Generator::planted, .nodes = 200, .degree = 8, .groups = GENERATE(1U, 4U)})
          .edges);
  std::vector<double> fractions{0};
  const auto note = [&](const Progress& progress) { fractions.push_back(progress.fraction); };
  sample(graph, {.budget = {Effort::fast}, .run = {.on_progress = note}});
  CHECK(std::ranges::is_sorted(fractions));
  CHECK(std::ranges::adjacent_find(fractions, [](double before, double after) {
          return after - before > 0.2;
        }) == fractions.end());
  CHECK(fractions.back() == 1);
}

TEST_CASE("chains that are frozen apart say so, the same on any number of threads", "[slow]") {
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

TEST_CASE("the work of a sample replays it, wherever it stopped", "[slow]") {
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

TEST_CASE("chains go on past the effort while the work lasts, and keep few samples", "[slow]") {
  const Graph graph(
      generate({.kind = Generator::planted, .nodes = 2000, .degree = 2, .groups = 2}).edges);
  SampleOptions options{.spins = 2, .chains = 2, .budget = {Effort::fast, {}, 800}};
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

TEST_CASE("a sample cut short among its trials says so") {
  const Graph graph(planted_groups(300, 3, 0.3).edges);
  const Sampling result = sample(graph, {.budget = {Effort::fast, {}, 100}});
  CHECK(result.trials_cut_short);
  CHECK(result.samples > 0);
}

TEST_CASE("sampling refuses options out of range") {
  const Graph graph = letter_graph(barbell);
  CHECK_THROWS_AS(sample(graph, {.spins = 7}), UsageError);
  CHECK_THROWS_AS(sample(graph, {.temperature = 0}), UsageError);
  CHECK_THROWS_AS(sample(graph, {.chains = 1}), UsageError);
  CHECK_THROWS_AS(sample(graph, {.partition = {0, 1}}), UsageError);
  CHECK_THROWS_AS(sample(graph, {.spins = 2, .partition = Partition(6, 0)}), UsageError);
  CHECK_THROWS_WITH(sample(Graph(EdgeList{2001}), {.pairs = PairChoice::all}),
                    mentions("at most 2000 nodes"));
}

TEST_CASE("independent runs list the five optima of a six-cycle", "[slow]") {
  const Graph ring = letter_graph("ab bc cd de ef fa");
  const Optima optima = find_optima(ring, {.budget = {.work = 9}}, 200);
  REQUIRE(optima.distinct.size() == 5);
  std::size_t runs = 0;
  for (const Optimum& optimum : optima.distinct) {
    CHECK(optimum.energy == near(-1));
    runs += optimum.runs;
  }
  CHECK(runs == 200);
  CHECK(optima.runs_at_best == 200);
  const Optima timed = find_optima(ring, {.budget = {.time_limit = 0}}, 200);
  CHECK(timed.runs == 1);
  CHECK(timed.stopped_by == StopReason::time_limit);
}

}  // namespace spinodal::test
