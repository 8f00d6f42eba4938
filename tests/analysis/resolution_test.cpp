#include "spinodal/resolution.hpp"

#include "analysis/block_graphs.hpp"
#include "analysis/resolution/rare_groups.hpp"
#include "spinodal/agreement.hpp"
#include "spinodal/generate.hpp"
#include "spinodal/scan.hpp"
#include "support/catch.hpp"
#include "support/oracles.hpp"
#include "support/solving.hpp"

namespace spinodal::test {
namespace {

const SolveOptions quick_auto{.budget = {Effort::fast}, .run = {.threads = 1}};

}  // namespace

TEST_CASE("auto finds every clique of a long ring, which resolution 1 merges", "[slow]") {
  auto [edges, truth] = generate({.kind = Generator::ring, .degree = 4, .groups = 1000});
  const Graph graph(std::move(edges));
  const AutoSolution found = solve_auto(graph, quick_auto);
  CHECK(found.partition == number_by_size(truth));
  CHECK(found.scale.supported());
  CHECK(found.scale.description_length == near(description_length(graph, truth)));
  CHECK(label_bound(solve(graph, quick_auto).partition) < 200);
}

TEST_CASE("auto keeps a rare group apart from the large one that it hangs on", "[slow]") {
  constexpr NodeId size = 500;
  constexpr NodeId nodes = 3 * size + 15;
  const Graph graph(edges_by_chance(nodes, [](NodeId first, NodeId second) {
    if (first / size == second / size) return first / size == 3 ? 1 : 0.04;
    return first < size && second / size == 3 ? 0.012 : 0.001;
  }));
  const Partition truth = runs_of(size, nodes);
  CHECK(solve_auto(graph, quick_auto).partition == truth);

  // Also where the search has merged the two, and the finer partition has shattered the host.
  Partition merged = truth;
  std::ranges::replace(merged, 3U, 0U);
  const Partition finer =
      solve(graph, {.model = {.resolution = 4}, .budget = {Effort::fast}}).partition;
  const Problem problem(graph, {});
  const Describer describer(graph, NullModel::configuration);
  const auto parted = part_rare_groups(problem, describer, merged, finer, 4);
  REQUIRE(parted);
  CHECK(parted->groups == 1);
  CHECK(number_by_size(parted->state.spins) == truth);
  CHECK_FALSE(part_rare_groups(problem, describer, truth, finer, 4));
}

TEST_CASE("auto finds groups whose sizes no one resolution suits", "[slow]") {
  auto [edges, truth] = generate({.nodes = 6000,
                                  .mixing = 0.3,
                                  .max_degree = 100,
                                  .min_size = 10,
                                  .max_size = 1000,
                                  .size_exponent = 2});
  const Graph graph(std::move(edges));
  const AutoSolution found = solve_auto(graph, quick_auto);
  SolveOptions plain = quick_auto;
  plain.model.resolution = found.scale.resolution;
  CHECK(found.rare_groups > 0);
  CHECK(agreement(found.partition, truth).ami > 0.995);
  CHECK(agreement(solve(graph, plain).partition, truth).ami < 0.995);
  CHECK(found.energy == near(Hamiltonian(graph, plain.model).energy(found.partition)));
}

TEST_CASE("auto supports no scale in a random graph") {
  const double degree = GENERATE(1.5, 3, 12);
  const Graph graph(edges_by_chance(300, [&](NodeId, NodeId) { return degree / 300; }));
  CAPTURE(degree);
  CHECK_FALSE(solve_auto(graph, quick_auto).scale.supported());
}

TEST_CASE("auto finds many small groups in directed, bipartite, weighted and signed graphs",
          "[slow]") {
  constexpr NodeId size = 16;
  constexpr NodeId nodes = 40 * size;
  const std::string kind = GENERATE("directed", "bipartite", "weighted", "signed");
  const EdgeList pairs = edges_by_chance(nodes, [&](NodeId first, NodeId second) {
    if (kind == "bipartite" && first % 2 == second % 2) return 0.0;
    return first / size == second / size ? 0.9 : 0.01;
  });
  EdgeList edges{nodes, kind == "directed" ? GraphKind::directed : GraphKind::undirected};
  Random random(2);
  for (auto [first, second] : std::views::zip(pairs.from, pairs.to)) {
    const bool is_foe = kind == "signed" && first / size != second / size && random.uniform() < 0.3;
    const double weight = kind == "weighted" ? random.log_uniform(1e-6, 4e-6) : 1;
    const bool turns = kind == "bipartite" ? first % 2 == 1 : random.uniform() < 0.5;
    edges.add(turns ? second : first, turns ? first : second, is_foe ? -weight : weight);
  }
  if (kind == "bipartite") {
    edges.kind = GraphKind::bipartite;
    for (NodeId node = 0; node < nodes; ++node) edges.sides.push_back(node % 2 == 0 ? 0 : 1);
  }
  const AutoSolution found = solve_auto(Graph(std::move(edges)), quick_auto);
  CAPTURE(kind);
  CHECK(found.partition == runs_of(size, nodes));
  CHECK(found.scale.supported());
}

TEST_CASE("auto names a second scale on the way from small groups to large ones", "[slow]") {
  const auto choice_at = [](int percent_within_large) {
    const Graph graph(edges_by_chance(240, [&](NodeId first, NodeId second) {
      if (first / 20 == second / 20) return 0.7;
      return first / 80 == second / 80 ? percent_within_large / 100.0 : 0.01;
    }));
    return solve_auto(graph, quick_auto).scale;
  };
  std::string outcomes;
  for (const int percent : {1, 10, 13, 16, 19, 50}) {
    const ScaleChoice choice = choice_at(percent);
    outcomes += choice.rival ? "both " : std::to_string(choice.communities) + " ";
  }
  CAPTURE(outcomes);
  CHECK(outcomes.starts_with("12 "));
  CHECK(outcomes.contains("both"));
  CHECK(outcomes.ends_with(" 3 "));
}

TEST_CASE("auto meets the constraints and reports the true energy in every model") {
  Random random(5);
  for (int trial = 0; trial < 36; ++trial) {
    const auto [graph, model] = random_tiny_problem(trial, random);
    SolveOptions options = quick_auto;
    options.model = model;
    if (trial % 3 == 0) options.constraints.communities = 3;
    const AutoSolution found = solve_auto(graph, options);
    options.model.resolution = found.scale.resolution;
    CAPTURE(trial);
    CHECK(meets(found.partition, options.constraints));
    CHECK(found.energy == near(PairwiseEnergy(graph, options.model)(found.partition)));
  }
}

TEST_CASE("the work of auto replays it at any thread count") {
  const Graph graph(generate({.nodes = 300, .degree = 8, .mixing = 0.5}).edges);
  const std::uint64_t work = GENERATE(1U, 4U, 20U);
  const AutoSolution one = solve_auto(graph, {.budget = {.work = work}, .run = {.threads = 1}});
  const AutoSolution two = solve_auto(graph, {.budget = {.work = one.work}, .run = {.threads = 2}});
  CHECK(one.work == work);
  CHECK(one.partition == two.partition);
  CHECK(one.scale.resolution == two.scale.resolution);
}

TEST_CASE("scan advises the range of the shortest description") {
  auto [edges, truth] = generate({.kind = Generator::ring, .degree = 4, .groups = 40});
  const Graph graph(std::move(edges));
  const Scan found = scan(graph, {.budget = {Effort::fast}});
  CHECK(found.ranges[found.advised_range].partition == number_by_size(truth));
  for (const ScanRange& range : found.ranges) {
    CHECK(range.description_length == near(description_length(graph, range.partition)));
    CHECK(range.description_length >= found.advice.description_length);
  }
}

}  // namespace spinodal::test
