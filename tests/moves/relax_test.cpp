#include "moves/relax.hpp"

#include <algorithm>
#include <cmath>

#include "moves/kernel.hpp"
#include "multilevel/overlay.hpp"
#include "multilevel/reduction.hpp"
#include "spinodal/generate.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/oracles.hpp"
#include "tasks/parallel.hpp"

namespace spinodal::test {
namespace {

Labels as_spins(const Partition& partition) {
  return {partition.begin(), partition.end()};
}

Partition as_partition(const Labels& spins) {
  return {spins.begin(), spins.end()};
}

/// The node may stay, join a neighbour or go alone.
double lowest_after_a_move(const Graph& graph, const PairwiseEnergy& energy, Partition partition,
                           NodeId node) {
  double lowest = energy(partition);
  partition[node] = std::ranges::max(partition) + 1;
  lowest = std::min(lowest, energy(partition));
  for (const NodeId other : graph.links().neighbours(node)) {
    partition[node] = partition[other];
    lowest = std::min(lowest, energy(partition));
  }
  return lowest;
}

}  // namespace

TEST_CASE("a cold visit makes the best move, and contracted energies equal a recomputation") {
  const auto kind = GENERATE(GraphKind::undirected, GraphKind::directed, GraphKind::bipartite);
  const auto null = GENERATE(NullModel::configuration, NullModel::uniform, NullModel::constant);
  Random random(2);
  for (int trial = 0; trial < 30; ++trial) {
    const Graph graph =
        random_graph({16, 0.3, kind, trial % 2 == 0, trial % 3 == 0, trial % 5 < 2}, random);
    const Model model{null, 1.5 * random.uniform(), 2 * random.uniform()};
    const PairwiseEnergy energy(graph, model);
    const SpinSystem system(Hamiltonian(graph, model));

    const Labels start = as_spins(random_partition(16, 2 + random.below(6U), random));
    const auto kernel = make_kernel(system, start);
    for (NodeId node = 0; node < 16; ++node) {
      const double lowest = lowest_after_a_move(graph, energy, as_partition(kernel->spins), node);
      kernel->sweep(node, node + 1, {.wakes = random.uniform() < 0.5}, random, nullptr);
      kernel->patience.clear();
      CHECK(energy(as_partition(kernel->spins)) == near(lowest));
    }

    const Reduction reduction(system, pieces_of(as_spins(random_partition(16, 8, random))));
    const Labels block_spins = as_spins(random_partition(reduction.blocks.count, 3, random));
    CHECK(reduction.coarse.evaluate(block_spins).energy ==
          near(energy(as_partition(reduction.expand(block_spins)))));
  }
}

TEST_CASE("a visit picks among the neighbouring communities by their Boltzmann weights") {
  // At resolution 0, a gains 2 with b, 1 with c, and nothing with d or alone.
  const Graph graph = letter_graph("ab:2 ac bx:99 cy:99 dz:99");
  const SpinSystem system(Hamiltonian(graph, {.resolution = 0}));
  const Deadline never;
  Task task{Random(3), never};
  constexpr int trials = 20000;
  double with_b = 0;
  for (int trial = 0; trial < trials; ++trial) {
    Labels spins{2, 0, 1, 2, 0, 1, 2};
    relax(system, spins, {1, 1, 1, 0}, task);
    with_b += spins[0] == spins[1] ? 1 : 0;
  }
  CHECK(with_b / trials == Approx(std::exp(2) / (std::exp(2) + std::exp(1) + 2)).margin(0.025));
}

TEST_CASE("a node can leave to be alone when nearly every label is taken") {
  const Graph graph(generate({.nodes = 2000}).edges);
  const SpinSystem system(Hamiltonian(graph, {NullModel::constant, 5}));
  const Deadline never;
  Task task{Random(4), never};
  Labels spins = singletons(2000);
  std::ranges::reverse(spins);
  spins[0] = spins[1];
  relax(system, spins, quench, task);
  CHECK(pieces_of(spins).count == 2000);
}

TEST_CASE("blocks are connected and lie within communities") {
  const Deadline never;
  Task task{Random(4), never};
  const Graph graph = random_graph({.nodes = 200, .density = 0.05, .weighted = true}, task.random);
  const Partition communities = random_partition(200, 3, task.random);
  const SpinSystem system(Hamiltonian(graph, Model{}));
  const Pieces blocks = grow_blocks(system, communities, GENERATE(0.0, 0.3), task);
  CHECK(blocks.count < 120);
  CHECK(connected_pieces(graph.links(), blocks.labels).count == blocks.count);
  CHECK(Overlay(system).add(blocks.labels).add(communities).pieces().count == blocks.count);
}

TEST_CASE("a sweep in chunks gives the same spins on any number of threads") {
  GeneratedGraph generated = generate({.nodes = 16000, .degree = 20});
  Random random(5);
  generated.edges.weights.resize(generated.edges.from.size());
  for (double& weight : generated.edges.weights) weight = random.uniform() - 0.1;
  const Graph graph(std::move(generated.edges));
  const SpinSystem system(Hamiltonian(graph, Model{}));
  const auto relaxed_on = [&](unsigned threads) {
    Labels spins = singletons(system.size());
    with_threads(threads, [&] {
      const Deadline never;
      Task task{Random(6), never};
      relax(system, spins, {0.3, 0.1, 3, 3}, task);
    });
    return spins;
  };
  const Labels alone = relaxed_on(1);
  CHECK(system.evaluate(alone).energy < -0.2 * static_cast<double>(graph.edge_count()));
  CHECK((relaxed_on(2) == alone));
  CHECK((relaxed_on(5) == alone));
}

}  // namespace spinodal::test
