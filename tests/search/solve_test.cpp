#include "spinodal/solve.hpp"

#include <algorithm>
#include <atomic>
#include <ranges>
#include <set>
#include <utility>

#include "search/search.hpp"
#include "spinodal/errors.hpp"
#include "spinodal/generate.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/oracles.hpp"
#include "support/solving.hpp"

namespace spinodal::test {
namespace {

struct KnownAnswer {
  std::string edges;
  std::string best;
  double modularity;
  GraphKind kind = GraphKind::undirected;
};

double weight_of(const Graph& graph) {
  double total = 0;
  graph.for_each_edge([&](NodeId, NodeId, double weight) { total += std::abs(weight); });
  return total;
}

std::string barbell_times(const std::string& weight) {
  std::string edges;
  for (std::size_t start = 0; start < barbell.size(); start += 3) {
    edges += barbell.substr(start, 2) + ":" + weight + " ";
  }
  return edges;
}

/// Passes the lowest node number along the links inside communities, until nothing changes.
std::size_t count_pieces(const Graph& graph, const Partition& partition) {
  std::vector lowest(std::from_range, std::views::iota(NodeId{0}, graph.node_count()));
  for (bool changed = true; std::exchange(changed, false);) {
    graph.for_each_edge([&](NodeId from, NodeId to, double) {
      if (partition[from] != partition[to] || lowest[from] == lowest[to]) return;
      lowest[from] = lowest[to] = std::min(lowest[from], lowest[to]);
      changed = true;
    });
  }
  return std::set(lowest.begin(), lowest.end()).size();
}

}  // namespace

TEST_CASE("every solver finds the known optima", "[slow]") {
  const Method method = GENERATE(from_range(all_methods));
  const std::vector<KnownAnswer> answers{
      {barbell, "abc|def", 5.0 / 14},
      {barbell_times("1e-9"), "abc|def", 5.0 / 14},
      {barbell_times("0.1"), "abc|def", 5.0 / 14},
      {barbell_times("1e9"), "abc|def", 5.0 / 14},
      {barbell_times("1e-200"), "abc|def", 5.0 / 14},
      {barbell_times("1e304"), "abc|def", 5.0 / 14},
      {barbell_times("1e200"), "abc|def", 5.0 / 14},
      {barbell + " cd:9", "ab|cd|ef", 5.0 / 32},
      {barbell + " aa:4", "a|bc|def", 89.0 / 242},
      {"ab ac bc de df ef", "abc|def", 0.5},
      {barbell + " ag:0", "abc|def|g", 5.0 / 14},
      {"ab bc cd", "ab|cd", 1.0 / 6},
      {"ab bc:10 cd", "abcd", 0},
      {barbell + " af:-1", "abc|def", 3.0 / 8},
      {barbell + " af:-1 g h", "abc|def|g|h", 3.0 / 8},
      {"ab:.6 cd:.6 ac:-.9 bd:-.9 ad:.1", "ab|cd", 29.0 / 62},
      {barbell + " af:-1e-60", "abc|def", 5.0 / 14},
      {"ab:-1 bc:-1 ac:-1", "a|b|c", 1.0 / 3},
      {"ab bc ca de ef fd cd", "abc|def", 18.0 / 49, GraphKind::directed},
      {"ae af be bf cg ch dg dh bg", "abef|cdgh", 32.0 / 81, GraphKind::bipartite}};
  for (const KnownAnswer& answer : answers) {
    CAPTURE(answer.edges, method);
    const Graph graph = letter_graph(answer.edges, answer.kind);
    const Solution solution = solve(graph, {.method = method});
    CHECK(spell(solution.partition) == answer.best);
    CHECK(-solution.energy / weight_of(graph) == near(answer.modularity));
  }
}

TEST_CASE("the resolution and the null model choose the partition") {
  const Graph graph = letter_graph(barbell);
  const auto best = [&](const Model& model) { return spell(solve(graph, {model}).partition); };
  CHECK(best({.resolution = 0}) == "abcdef");
  CHECK(best({.resolution = 0.25}) == "abcdef");
  CHECK(best({.resolution = 2.5}) == "ab|c|d|ef");
  CHECK(best({.resolution = 4}) == "a|b|c|d|e|f");
  CHECK(best({NullModel::constant, 0.5}) == "abc|def");
  CHECK(best({NullModel::uniform}) == "abc|def");
}

TEST_CASE("graphs without edges, and ties, end") {
  const Method method = GENERATE(from_range(all_methods));
  CHECK(solve(Graph(), {.method = method}).partition.empty());
  CHECK(spell(solve(letter_graph("a b c"), {.method = method}).partition) == "a|b|c");
  CHECK(solve(letter_graph("ab bc cd da"), {.method = method}).energy == near(0));
  CHECK(solve(letter_graph("ab:.1 bc:.1 cd:.1 da:.1"), {.method = method}).energy == near(0));
}

TEST_CASE("the number of communities has no cap") {
  const Graph ring(generate({.kind = Generator::ring}).edges);
  const Solution solution = solve(ring);
  CHECK(std::ranges::max(solution.partition) + 1 == 30);
  CHECK(-solution.energy / weight_of(ring) == near(217.0 / 240));
}

TEST_CASE("every solver equals enumeration on random tiny graphs, in every model", "[slow]") {
  const Method method = GENERATE(from_range(all_methods));
  Random random(7);
  for (int trial = 0; trial < 90; ++trial) {
    const auto [graph, model] = random_tiny_problem(trial, random);
    const SolveOptions options{
        .model = model, .method = method, .run = {.seed = random(), .threads = 1}};
    const Solution solution = solve(graph, options);
    CAPTURE(trial, method);
    CHECK(solution.energy == near(PairwiseEnergy(graph, model)(solution.partition)));
    CHECK(solution.energy == near(lowest_energy(graph, options).value()));
  }
}

TEST_CASE("every community of an unsigned graph is connected") {
  const Method method = GENERATE(from_range(all_methods));
  Random random(8);
  for (std::uint64_t work = 1; work < 12; ++work) {
    const Graph graph = random_graph({.nodes = 300, .density = 0.01, .weighted = true}, random);
    const Partition partition =
        solve(graph, {.method = method, .budget = {.work = work}}).partition;
    CHECK(count_pieces(graph, partition) == std::ranges::max(partition) + 1);
  }
}

TEST_CASE("the work of a timed run replays it on any number of threads") {
  const Method method = GENERATE(from_range(all_methods));
  const Graph graph(generate({.nodes = 600, .degree = 6, .mixing = 0.5}).edges);
  const Solution timed = solve(graph, {.method = method, .budget = {.time_limit = 0.05}});
  CHECK(timed.stopped_by == StopReason::time_limit);
  for (const unsigned threads : {1U, 3U}) {
    const Solution replay = solve(
        graph, {.method = method, .budget = {.work = timed.work}, .run = {.threads = threads}});
    CHECK(replay.stopped_by == StopReason::work);
    CHECK(replay.partition == timed.partition);
  }
}

TEST_CASE("each point of the trace is the energy of the partition that its work gives", "[slow]") {
  const Method method = GENERATE(from_range(all_methods));
  const Graph graph(generate({.nodes = 300, .degree = 6, .mixing = 0.5}).edges);
  const PairwiseEnergy energy_of(graph, {});
  const Solution whole = solve(graph, {.method = method, .budget = {.work = 60}});
  REQUIRE(whole.trace.size() > 2);
  CHECK(std::ranges::is_sorted(whole.trace, std::greater(), &TracePoint::energy));
  CHECK(whole.trace.back().energy == near(energy_of(whole.partition)));
  for (const TracePoint& point : whole.trace) {
    const Solution prefix = solve(graph, {.method = method, .budget = {.work = point.work}});
    CHECK(point.energy == near(energy_of(prefix.partition)));
  }
}

TEST_CASE("progress rises, and reaches 1 once, at the end") {
  const Method method = GENERATE(from_range(all_methods));
  const Budget budget =
      GENERATE(Budget{Effort::fast}, Budget{}, Budget{.work = 30}, Budget{.time_limit = 0.01});
  std::vector<Progress> reports;
  const Solution solution = solve(
      letter_graph(barbell),
      {.method = method, .budget = budget, .run = {.on_progress = [&](const Progress& progress) {
                                             reports.push_back(progress);
                                           }}});
  REQUIRE(reports.size() > solution.work);
  CHECK(std::ranges::is_sorted(reports, {}, &Progress::fraction));
  CHECK(reports.end()[-2].fraction < 1);
  CHECK(reports.back().fraction == 1);
  CHECK(reports.back().best_energy == solution.energy);
}

TEST_CASE("the work of an effort replays it, backbones included", "[slow]") {
  const Graph graph(generate({.nodes = 1500, .degree = 6, .mixing = 0.3}).edges);
  const auto solve_with = [&](const Budget& budget, unsigned threads, double backbone_share) {
    SearchParameters parameters{.stops_when_converged = false, .offspring = {0, 0, 24, 24}};
    parameters.backbone_share *= backbone_share;
    const Problem problem({graph, Model()}, {}, parameters);
    return with_run(budget, {.threads = threads},
                    [&](Run& run) { return solve(problem, {}, run); });
  };
  const Solution first = solve_with({}, 3, 1);
  // The tasks beyond the first pass and the offspring are those on backbones.
  REQUIRE(solve_with({}, 1, 0).work == 1 + 24);
  REQUIRE(first.work > 1 + 24);
  CHECK(first.stopped_by == StopReason::effort);
  const Solution replay = solve_with({.work = first.work}, 1, 1);
  CHECK(replay.partition == first.partition);
  CHECK(std::ranges::equal(replay.trace, first.trace, {}, &TracePoint::work, &TracePoint::work));
}

TEST_CASE("many small components each stay a community of their own") {
  EdgeList edges = generate({.nodes = 300}).edges;
  edges.node_count = 900;
  for (NodeId node = 300; node < 800; node += 2) edges.add(node, node + 1);
  const Graph graph(std::move(edges));
  const Solution solution = solve(graph, {.budget = {.work = GENERATE(1U, 5U)}});
  const Partition small(solution.partition.begin() + 300, solution.partition.end());
  CHECK(label_bound(number_by_size(small)) == 250 + 100);
  CHECK(solution.energy == near(PairwiseEnergy(graph, {})(solution.partition)));
}

TEST_CASE("a search that is stopped at once still gives a whole partition") {
  const Method method = GENERATE(from_range(all_methods));
  const std::atomic<bool> interrupt = true;
  const Solution stopped =
      solve(letter_graph(barbell), {.method = method, .run = {.interrupt = &interrupt}});
  CHECK(stopped.stopped_by == StopReason::interrupt);
  CHECK(stopped.work == 1);
  CHECK(spell(stopped.partition) == "abc|def");
}

TEST_CASE("the schedule can be set, but not to nonsense") {
  const Graph graph(generate({.nodes = 600, .degree = 6, .mixing = 0.5}).edges);
  const Budget fast{Effort::fast};
  CHECK(solve(graph, {.schedule = {0.5, 0.1, 200}, .budget = fast}).energy <
        solve(graph, {.schedule = {.sweeps = 0}, .budget = fast}).energy);
  CHECK_THROWS_AS(solve(graph, {.schedule = {0.1, 0.5}}), UsageError);
  CHECK_THROWS_AS(solve(graph, {.schedule = {0.0}}), UsageError);
  CHECK_THROWS_AS(solve(graph, {.budget = {.work = 0}}), UsageError);
}

}  // namespace spinodal::test
