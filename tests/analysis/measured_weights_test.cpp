// What auto and sample make of heavy-tailed counts and of correlations.
#include <cmath>
#include <numeric>

#include "analysis/block_graphs.hpp"
#include "spinodal/agreement.hpp"
#include "spinodal/resolution.hpp"
#include "spinodal/sample.hpp"
#include "support/catch.hpp"

namespace spinodal::test {
namespace {

const SolveOptions fast_on_one_thread{.budget = {Effort::fast}, .run = {.threads = 1}};

/// Each variable is its own noise plus its block's factor times the loading.
Graph correlations_of_blocks(const Partition& blocks, double loading, std::size_t observations,
                             std::uint64_t seed, double unit = 1) {
  Random random(seed);
  const auto draw = [&] {
    std::vector<double> values(observations);
    for (double& value : values) value = random.uniform() - 0.5;
    return values;
  };
  const auto product = [](const std::vector<double>& left, const std::vector<double>& right) {
    return std::inner_product(left.begin(), left.end(), right.begin(), 0.0);
  };
  std::vector<std::vector<double>> factors(label_bound(blocks));
  std::ranges::generate(factors, draw);
  std::vector<std::vector<double>> series;
  EdgeList edges{static_cast<NodeId>(blocks.size())};
  for (NodeId node = 0; node < blocks.size(); ++node) {
    std::vector<double>& own = series.emplace_back(draw());
    for (std::size_t step = 0; step < observations; ++step)
      own[step] += loading * factors[blocks[node]][step];
    for (NodeId other = 0; other < node; ++other) {
      const double norms = std::sqrt(product(own, own) * product(series[other], series[other]));
      edges.add(other, node, unit * product(own, series[other]) / norms);
    }
  }
  return Graph(std::move(edges));
}

}  // namespace

TEST_CASE("auto sees the groups behind counts with a heavy tail", "[slow]") {
  const Partition truth = runs_of(50, 200);
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    EdgeList edges = edges_by_chance(
        200, [&](NodeId one, NodeId other) { return truth[one] == truth[other] ? 0.25 : 0.02; },
        seed);
    Random random(~seed);
    edges.weights.resize(edges.from.size());
    for (double& weight : edges.weights) weight = std::floor(1 / (1 - random.uniform()));
    edges.weights.front() = 10'000;
    const Graph graph(std::move(edges));
    CAPTURE(seed);
    CHECK(description_length(graph, truth) < description_length(graph, Partition(200, 0)));
    CHECK(agreement(solve_auto(graph, fast_on_one_thread).partition, truth).ami > 0.5);
  }
}

TEST_CASE("auto keeps the blocks of a correlation matrix apart, in any unit", "[slow]") {
  const Partition truth = runs_of(8, 80);
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    const AutoSolution found =
        solve_auto(correlations_of_blocks(truth, 1, 200, seed), fast_on_one_thread);
    const AutoSolution scaled =
        solve_auto(correlations_of_blocks(truth, 1, 200, seed, 1024), fast_on_one_thread);
    CAPTURE(seed);
    CHECK(found.partition == truth);
    CHECK(found.scale.supported());
    CHECK(scaled.scale.evidence == near(found.scale.evidence));
  }
}

TEST_CASE("auto and sample find no structure in the correlations of noise", "[slow]") {
  const Partition blocks = runs_of(20, 60);
  const SampleOptions options{.budget = {Effort::fast}, .run = {.threads = 1}};
  for (std::uint64_t seed = 1; seed <= 2; ++seed) {
    const Graph noise = correlations_of_blocks(blocks, 0, 25, seed);
    CAPTURE(seed);
    CHECK_FALSE(solve_auto(noise, fast_on_one_thread).scale.supported());
    const Sampling sampled = sample(noise, options);
    CHECK_FALSE(sampled.diagnosis.structured);
    CHECK(sampled.mean_confidence < 0.6);
  }
  CHECK(sample(correlations_of_blocks(blocks, 1, 25, 1), options).diagnosis.structured);
}

}  // namespace spinodal::test
