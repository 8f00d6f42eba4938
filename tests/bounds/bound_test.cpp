#include "spinodal/bound.hpp"

#include <array>
#include <atomic>
#include <bit>
#include <cmath>
#include <ranges>

#include "bounds/columns/exact_pricing.hpp"
#include "bounds/proof.hpp"
#include "spinodal/errors.hpp"
#include "spinodal/solve.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/oracles.hpp"
#include "support/program.hpp"

namespace spinodal::test {
namespace {

/// Tries every subset as a community, and then every way to split each subset in two.
double least_energy_by_subsets(const Graph& graph, const Model& model) {
  const PairwiseEnergy energy(graph, model);
  const NodeId nodes = graph.node_count();
  const Partition alone(std::from_range, std::views::iota(Label{0}, nodes));
  std::vector<double> least(std::size_t{1} << nodes);
  for (std::size_t set = 1; set < least.size(); ++set) {
    const auto first = static_cast<NodeId>(std::countr_zero(set));
    const std::size_t rest = set & (set - 1);
    if (rest == 0) continue;
    const auto second = static_cast<NodeId>(std::countr_zero(rest));
    const std::size_t others = rest & (rest - 1);
    Partition pair = alone;
    pair[second] = first;
    const std::size_t two = set ^ others;
    least[set] = others == 0
                     ? energy(pair) - energy(alone)
                     : least[rest] + least[(set ^ rest) | others] - least[others] + least[two];
  }
  for (std::size_t set = 1; set < least.size(); ++set) {
    const std::size_t rest = set & (set - 1);
    for (std::size_t part = rest; part != 0; part = (part - 1) & rest) {
      least[set] = std::min(least[set], least[part] + least[set ^ part]);
    }
  }
  return energy(alone) + least.back();
}

struct BoundTrial {
  Graph graph;
  Model model;
};

BoundTrial draw_bound_trial(NodeId fewest_nodes, NodeId most, Random& random) {
  constexpr std::array resolutions{1.0, 1.0, 0.5, 1.3, 2.0, 0.0, 0.7071067811865476};
  const auto resolution = [&] { return resolutions[random.below(resolutions.size())]; };
  BoundTrial trial{random_graph({.nodes = fewest_nodes + random.below(most - fewest_nodes + 1),
                                 .density = 0.2 + 0.6 * random.uniform(),
                                 .kind = static_cast<GraphKind>(random.below(3)),
                                 .weighted = random.below(2) == 0,
                                 .negative_weights = random.below(3) == 0,
                                 .loops = random.below(4) == 0},
                                random),
                   {static_cast<NullModel>(random.below(3)), resolution(), resolution()}};
  if (trial.model.null == NullModel::constant) trial.model.resolution /= 4;
  return trial;
}

/// With no partition to start from, the method must find the optimum as well as prove it.
void judge_bound_method(bounds::Methods methods, int trials, NodeId fewest_nodes, NodeId most) {
  Random random(most);
  for (int number = 0; number < trials; ++number) {
    const auto [graph, model] = draw_bound_trial(fewest_nodes, most, random);
    CAPTURE(number, methods.flows, methods.cuts, methods.columns);
    const double least = least_energy_by_subsets(graph, model);
    const Hamiltonian hamiltonian(graph, model);
    const double oracle_error = 1e-12 * (1 + hamiltonian.total_weight());
    bounds::Proof proof(hamiltonian, random.stream(0), methods);
    const double most_steps = methods.flows ? 3e5 : 1e10;
    for (double steps = 1e4; steps < most_steps && !proof.finished(); steps *= 2) {
      proof.advance_to(steps);
      REQUIRE(proof.energy_bound() <= least + oracle_error);
    }
    REQUIRE(proof.trivial_energy_bound() <= proof.energy_bound());
    REQUIRE(proof.energy_bound() <= least + oracle_error);
    if (methods.flows) continue;
    REQUIRE(proof.closed());
    const double slack = 1e-9 * hamiltonian.total_weight() + oracle_error;
    REQUIRE(proof.energy_bound() >= least - slack);
    REQUIRE(hamiltonian.energy(proof.best_partition()) <=
            least + (proof.exact() ? oracle_error : slack));
  }
}

constexpr std::array<bounds::Methods, 3> lone_bound_methods{
    {{true, false, false}, {false, true, false}, {false, false, true}}};

Graph graph_beyond_quick_proof(bool negative_weights, NodeId nodes) {
  Random random(5);
  return random_graph(
      {.nodes = nodes, .density = 8.0 / nodes, .negative_weights = negative_weights}, random);
}

}  // namespace

TEST_CASE("the subset oracle agrees with a list of all partitions") {
  Random random(1);
  for (int number = 0; number < 20; ++number) {
    const auto [graph, model] = draw_bound_trial(1, 6, random);
    const PairwiseEnergy energy(graph, model);
    double least = INFINITY;
    for_each_partition(graph.node_count(),
                       [&](const Partition& one) { least = std::min(least, energy(one)); });
    CHECK(std::abs(least_energy_by_subsets(graph, model) - least) < 1e-11);
  }
}

TEST_CASE("each method's bound is true at every pause, and the exact ones close it") {
  for (const bounds::Methods methods : lone_bound_methods) judge_bound_method(methods, 60, 1, 9);
}

TEST_CASE("bounds hold against enumeration on thousands of graphs", "[slow]") {
  for (const bounds::Methods methods : lone_bound_methods) {
    judge_bound_method(methods, 1000, 4, 8);
    judge_bound_method(methods, 100, 10, 12);
  }
}

TEST_CASE("exact pricing sees the least profit, and confirms prices that leave none", "[slow]") {
  Random random(4);
  int judged = 0;
  for (int number = 0; number < 150; ++number) {
    const auto [graph, model] = draw_bound_trial(13, 15, random);
    const bounds::Reduced reduced = bounds::reduce(Hamiltonian(graph, model));
    if (reduced.parts.empty()) continue;
    const bounds::PricingProblem problem(reduced.parts.back().part, {});
    // The least factor on random prices at which no community has a profit.
    std::vector<double> shares = problem.strengths;
    for (double& share : shares) share *= 0.5 + random.uniform();
    std::vector<double> values(std::size_t{1} << problem.size());
    std::vector<double> costs(values.size());
    double factor = 0;
    for (std::size_t set = 1; set < values.size(); ++set) {
      const auto first = static_cast<NodeId>(std::countr_zero(set));
      const std::size_t rest = set & (set - 1);
      costs[set] = costs[rest] + shares[first];
      if (rest == 0) continue;
      const auto second = static_cast<NodeId>(std::countr_zero(rest));
      const std::size_t others = rest & (rest - 1);
      values[set] = values[rest] + values[(set ^ rest) | others] - values[others] +
                    problem.weights[first, second];
      factor = std::max(factor, values[set] / costs[set]);
    }
    for (const double change : {-1e-8, 1e-8}) {
      std::vector<double> prices = shares;
      for (double& price : prices) price = std::ceil(price * factor * (1 + change));
      std::vector<bounds::Community> suspects;
      bounds::ExactPricing pricing(problem);
      std::ranges::for_each(pricing.search(prices, suspects), [](double) {});
      CAPTURE(number, change);
      REQUIRE(suspects.empty() == (change > 0));
      REQUIRE(!pricing.gave_up());
    }
    ++judged;
  }
  CHECK(judged > 100);
}

TEST_CASE("only an optimal partition is called optimal, and a poor one is replaced") {
  Random random(2);
  for (int number = 0; number < 100; ++number) {
    const auto [graph, model] = draw_bound_trial(2, 7, random);
    const double least = least_energy_by_subsets(graph, model);
    const Partition given = random_partition(graph.node_count(), 2, random);
    const Bound result = bound(graph, {.model = model,
                                       .partition = given,
                                       .budget = {.effort = Effort::fast},
                                       .run = {.threads = 1}});
    const PairwiseEnergy energy(graph, model);
    CAPTURE(number);
    CHECK(result.optimal);
    CHECK(std::abs(energy(result.partition) - least) < 1e-9);
    CHECK(result.energy_bound <= least + 1e-11);
    CHECK(result.given->optimal == (energy(given) < least + 1e-9));
    CHECK(result.given->improved != result.given->optimal);
  }
  CHECK_THROWS_AS(bound(letter_graph(barbell), {.partition = {0, 1}}), UsageError);
}

TEST_CASE("a proof does not depend on the unit of the weights") {
  Random random(3);
  const Graph plain = random_graph({.nodes = 11}, random);
  const double least = least_energy_by_subsets(plain, {});
  for (const double unit : {1.0, 1e-200, 0.1, 1e200}) {
    EdgeList edges{.node_count = plain.node_count()};
    plain.for_each_edge([&](NodeId from, NodeId to, double) { edges.add(from, to, unit); });
    const Bound result = bound(Graph(std::move(edges)), {.budget = {.effort = Effort::fast}});
    CHECK(result.optimal);
    CHECK(std::abs(result.energy_bound / unit - least) < 1e-7);
    CHECK((result.energy_bound == result.energy) == (unit == 1));
  }
}

TEST_CASE("one heavy link does not make a poor partition seem optimal") {
  Random random(3);
  EdgeList edges{.node_count = 13};
  random_graph({.nodes = 11}, random).for_each_edge([&](NodeId from, NodeId to, double) {
    edges.add(from, to);
  });
  edges.add(11, 12, 1e12);
  const Bound result = bound(Graph(std::move(edges)),
                             {.constraints = {.max_size = 2}, .budget = {.effort = Effort::fast}});
  CHECK(!result.optimal);
  CHECK(result.proof_ended);
}

TEST_CASE("a bound that is cut short lies below a longer search, and repeats", "[slow]") {
  for (const auto& [negative, nodes] : {std::pair{false, 150U}, {false, 1700U}, {true, 1700U}}) {
    const Graph graph = graph_beyond_quick_proof(negative, nodes);
    BoundOptions options{.budget = {.effort = Effort::fast, .work = 12}, .run = {.threads = 1}};
    const Bound result = bound(graph, options);
    CHECK(!result.optimal);
    CHECK(result.stopped_by == StopReason::work);
    CHECK(result.energy_bound < solve(graph, {.budget = {.work = 10}}).energy);
    CHECK(result.energy_bound > result.trivial_energy_bound);
    CHECK(std::ranges::is_sorted(result.trace, {}, &BoundPoint::energy_bound));
    options.run.threads = 3;
    CHECK(bound(graph, options).energy_bound == result.energy_bound);
  }
}

TEST_CASE("an interrupt leaves the bound that progress last showed") {
  std::atomic<bool> interrupt = false;
  std::vector<double> shown;
  const auto watch = [&](const Progress& progress) {
    if (progress.energy_bound) shown.push_back(*progress.energy_bound);
    interrupt = shown.size() >= 3;
  };
  const Bound result = bound(
      graph_beyond_quick_proof(false, 100),
      {.budget = {.effort = Effort::fast}, .run = {.interrupt = &interrupt, .on_progress = watch}});
  CHECK(result.stopped_by == StopReason::interrupt);
  CHECK(!result.optimal);
  CHECK(result.energy_bound == shown.back());
}

TEST_CASE("bound proves karate, replaces a poor partition and keeps an optimal one") {
  const Sandbox sandbox;
  const Finished poor = sandbox.run(
      "spinodal bound data/karate.edges data/karate.labels -o best.tsv --summary poor.json");
  CHECK(poor.err.contains("a better one was found"));
  const Json summary = sandbox.json("poor.json");
  // Brandes et al., "On modularity clustering" (2008).
  CHECK(std::abs(summary["upper_bound"].number() - 0.4197896) < 1e-7);
  CHECK(summary["gap"].number() == 0);
  CHECK(summary["given.gap"].number() > 0.04);

  sandbox.run("spinodal bound data/lesmis.csv --summary lesmis.json");
  const Json lesmis = sandbox.json("lesmis.json");
  CHECK(lesmis["upper_bound"].number() >= lesmis["modularity"].number());
  CHECK(lesmis["energy_bound"].number() == lesmis["energy"].number());

  sandbox.write_edges("g.edges", barbell);
  sandbox.write("mine.tsv", "a\tleft\nb\tleft\nc\tleft\nd\tright\ne\tright\nf\tright\n");
  const Finished kept = sandbox.run("spinodal bound g.edges mine.tsv");
  CHECK(kept.err.contains("optimal"));
  CHECK(kept.column("community").back() == "right");

  const Finished limited = sandbox.run("spinodal bound g.edges --communities 3");
  CHECK(limited.err.contains("ignores the constraints"));
  CHECK(limited.err.contains("no proof: upper bound Q = 0.357143"));
}

}  // namespace spinodal::test
