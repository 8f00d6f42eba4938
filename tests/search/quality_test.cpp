// Whether the search is any good, at fixed work, with igraph's Louvain as the plain greedy pass.
#include <algorithm>
#include <cmath>
#include <functional>

#include "igraph/objects.hpp"
#include "search/search.hpp"
#include "spinodal/generate.hpp"
#include "spinodal/scores.hpp"
#include "spinodal/solve.hpp"
#include "support/catch.hpp"
#include "support/solving.hpp"

namespace spinodal::test {
namespace {

double louvain_modularity(const Graph& graph, unsigned seed = 1) {
  igraph::catch_errors();
  igraph_rng_seed(igraph_rng_default(), seed);
  igraph::OwnedIntegers ends(igraph_vector_int_init, 2 * graph.edge_count());
  igraph::OwnedReals weights(igraph_vector_init, graph.edge_count());
  std::size_t edge = 0;
  graph.for_each_edge([&](NodeId from, NodeId to, double weight) {
    ends[2 * edge] = from;
    ends[2 * edge + 1] = to;
    weights[edge++] = weight;
  });
  const igraph::OwnedGraph copy(igraph_create, ends.get(), graph.node_count(), false);
  igraph::OwnedIntegers found(igraph_vector_int_init, 0);
  igraph::require_success(
      igraph_community_multilevel(copy.get(), weights.get(), 1, found.get(), nullptr, nullptr));
  Partition partition(graph.node_count());
  for (NodeId node = 0; node < graph.node_count(); ++node)
    partition[node] = static_cast<Label>(found[node]);
  return score(graph, partition).modularity.value();
}

double modularity_found(const Graph& graph, const SolveOptions& options) {
  return score(graph, solve(graph, options).partition).modularity.value();
}

Graph random_graph_of(NodeId nodes, double degree) {
  return Graph(
      generate({.kind = Generator::planted, .nodes = nodes, .degree = degree, .groups = 1}).edges);
}

enum class Shape { chain, two_way_chains, band, grid, tree, caterpillar, scattered_chains };
enum class Grade { none, rising, falling, exponential, loops };

/// Calls link(a, b) for the edges of that shape, with a below b.
void lay_out(Shape shape, NodeId nodes, Random& random,
             const std::function<void(NodeId, NodeId)>& link) {
  const auto side = static_cast<NodeId>(std::sqrt(nodes));
  for (NodeId node = 1; node < nodes; ++node) {
    const auto back = [&](NodeId step) {
      if (node >= step) link(node - step, node);
    };
    if (shape == Shape::chain || shape == Shape::band) back(1);
    if (shape == Shape::band || shape == Shape::two_way_chains) back(2);
    if (shape == Shape::grid && node % side != 0) back(1);
    if (shape == Shape::grid) back(side);
    if (shape == Shape::tree) back(1 + random.below(std::min<NodeId>(node, 8)));
    if (shape == Shape::caterpillar) back(node % 3 == 0 ? 3 : node % 3);
    if (shape == Shape::scattered_chains) back(nodes / 100);
  }
}

Graph graded_graph(Shape shape, Grade grade, NodeId nodes, Random& random) {
  EdgeList edges{nodes};
  lay_out(shape, nodes, random, [&](NodeId from, NodeId to) {
    const bool falls = (grade == Grade::falling) != (shape == Shape::two_way_chains && to % 2 == 1);
    const double place = falls ? 2.0 * nodes - from - to : from + to;
    const bool flat = grade == Grade::none || grade == Grade::loops;
    edges.add(from, to,
              flat                          ? 1
              : grade == Grade::exponential ? std::exp(10 * place / nodes)
                                            : place);
  });
  for (NodeId node = 0; grade == Grade::loops && node < nodes; ++node) {
    edges.add(node, node, 1 - static_cast<double>(node) / nodes);
  }
  return Graph(std::move(edges));
}

}  // namespace

TEST_CASE("fast effort is never far below Louvain, on either side of each threshold", "[slow]") {
  // A tile holds 256 nodes, and sweeps go in chunks from a cost of 300,000: 37,500 to 50,000 of
  // these nodes. Prefetching starts at 131,072.
  const NodeId nodes = GENERATE(250U, 700U, 37'000U, 51'000U, 132'000U);
  Random random(nodes);
  constexpr int shapes = 7;
  constexpr int grades = 5;
  for (int trial = 0; trial < shapes * grades; ++trial) {
    const auto shape = static_cast<Shape>(trial / grades);
    const auto grade = static_cast<Grade>(trial % grades);
    const bool always = (shape == Shape::chain || shape == Shape::band) && grade == Grade::rising;
    // On a large graded grid igraph takes minutes.
    const bool too_slow = shape == Shape::grid && grade != Grade::none && nodes > 10'000;
    if (too_slow || (!always && random.below(nodes) > 10'000)) continue;
    const Graph graph = graded_graph(shape, grade, nodes, random);
    CAPTURE(nodes, shape, grade);
    const double found = modularity_found(graph, {.budget = {Effort::fast}, .run = {random()}});
    // No modularity is above 1, which spares igraph the long chains.
    CHECK(found > (found > 0.98 ? 1 : louvain_modularity(graph)) - 0.02);
  }
}

TEST_CASE("on a graph without structure, each solver gains with each effort, and beats Louvain",
          "[slow]") {
  const Method method = GENERATE(from_range(all_methods));
  const Graph graph = random_graph_of(120, 5);
  double louvain = 0;
  for (unsigned seed = 1; seed <= 10; ++seed)
    louvain = std::max(louvain, louvain_modularity(graph, seed));
  const auto found = [&](Effort effort) {
    return modularity_found(graph, {.method = method, .budget = {effort}, .run = {.threads = 1}});
  };
  // All three solvers end on it at strong effort.
  constexpr double best_known = 0.477775;
  REQUIRE(louvain < best_known - 0.01);
  CAPTURE(method);
  CHECK(found(Effort::fast) > louvain - 0.02);
  CHECK(found(Effort::normal) > best_known - 0.002);
  CHECK(found(Effort::strong) > best_known - 1e-6);
}

TEST_CASE("each solver beats Louvain on a graph so large that it must be contracted", "[slow]") {
  const Method method = GENERATE(from_range(all_methods));
  const Graph graph(generate({.nodes = 2000, .degree = 6, .mixing = 0.5}).edges);
  const SolveOptions options{.method = method,
                             .budget = {.work = method == Method::anneal ? 20U : 150U}};
  CAPTURE(method);
  CHECK(modularity_found(graph, options) > louvain_modularity(graph) + 0.03);
}

TEST_CASE("slow anneals gain where partitions agree only by chance", "[slow]") {
  const Graph graph = random_graph_of(3000, 8);
  CHECK(modularity_found(graph, {.budget = {.work = 5}}) > louvain_modularity(graph) + 0.06);
}

TEST_CASE("on a sparse glass, slow anneals need blocks that grow in the heat", "[slow]") {
  constexpr NodeId side = 16;
  Random random(3);
  EdgeList edges{side * side * side};
  for (NodeId node = 0; node < edges.node_count; ++node) {
    for (const NodeId step : {1U, side, side * side}) {
      const NodeId next = node / step % side == side - 1 ? node - (side - 1) * step : node + step;
      edges.add(node, next, random.below(2) == 0 ? 1 : -1);
    }
  }
  const Graph graph(std::move(edges));
  const auto mean_energy = [&](const SearchParameters& parameters) {
    constexpr std::uint64_t seeds = 4;
    double sum = 0;
    for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
      const SolveOptions options{.model = {NullModel::constant, 0}, .run = {seed}};
      const Solution solution = with_run({.work = 3}, options.run, [&](Run& run) {
        return solve({Hamiltonian(graph, options.model), options, parameters}, options, run);
      });
      const Scores scores = score(graph, solution.partition, options.model);
      CHECK(scores.energy == solution.energy);
      CHECK(scores.disconnected == 0);
      sum += solution.energy;
    }
    return sum / seeds;
  };
  const double whole = mean_energy({});
  CHECK(whole < mean_energy({.slow_block_heat = 0}) - 4);
  CHECK(whole < mean_energy({.weak_pieces = most_nodes}) - 40);
}

}  // namespace spinodal::test
