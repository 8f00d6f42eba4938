#include "moves/relax.hpp"

#include <cmath>

#include "moves/blocks.hpp"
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

}  // namespace

TEST_CASE("predicted energy changes and contracted energies equal a recomputation") {
  const auto kind = GENERATE(GraphKind::undirected, GraphKind::directed, GraphKind::bipartite);
  const auto null = GENERATE(NullModel::configuration, NullModel::uniform, NullModel::constant);
  const Deadline never;
  Drive drive{Random(2), never};
  for (int trial = 0; trial < 30; ++trial) {
    const Graph graph =
        random_graph({24, 0.2, kind, trial % 2 == 0, trial % 3 == 0, trial % 5 < 2}, drive.random);
    const Model model{null, 1.5 * drive.random.uniform(), 2 * drive.random.uniform()};
    const PairwiseEnergy energy(graph, model);
    const Hamiltonian hamiltonian(graph, model);
    const SpinSystem system(hamiltonian);

    Labels spins = as_spins(random_partition(24, 5, drive.random));
    const double before = energy(as_partition(spins));
    const double gain = relax(system, spins, {2, 0.5, 4, 1}, drive);
    CHECK(before - gain == near(energy(as_partition(spins))));

    const Pieces blocks = pieces_of(as_spins(random_partition(24, 12, drive.random)));
    const SpinSystem coarse = system.contracted(blocks);
    const auto true_energy = [&](const Labels& block_spins) {
      return energy(as_partition(spins_of_nodes(blocks, block_spins)));
    };
    const Labels apart = singletons(blocks.count);
    Labels together = apart;
    const double coarse_gain = relax(coarse, together, {2, 0.5, 4, 1}, drive);
    CHECK(coarse_gain == near(true_energy(apart) - true_energy(together)));
    CHECK(coarse_gain == near(coarse.energy(apart) - coarse.energy(together)));
  }
}

TEST_CASE("a visit picks among the neighbouring communities by their Boltzmann weights") {
  // At resolution 0, a gains 2 with b, 1 with c, and nothing with d or alone.
  const Graph graph = letter_graph("ab:2 ac bx:99 cy:99 dz:99");
  const SpinSystem system(Hamiltonian(graph, {.resolution = 0}));
  const Deadline never;
  Drive drive{Random(3), never};
  constexpr int trials = 20000;
  double with_b = 0;
  for (int trial = 0; trial < trials; ++trial) {
    Labels spins{2, 0, 1, 2, 0, 1, 2};
    relax(system, spins, {1, 1, 1, 0}, drive);
    with_b += spins[0] == spins[1] ? 1 : 0;
  }
  CHECK(with_b / trials == Approx(std::exp(2) / (std::exp(2) + std::exp(1) + 2)).margin(0.025));
}

TEST_CASE("a node can leave to be alone when nearly every label is taken") {
  const Graph graph(generate({.nodes = 2000}).edges);
  const SpinSystem system(Hamiltonian(graph, {NullModel::constant, 5}));
  const Deadline never;
  Drive drive{Random(4), never};
  Labels spins = singletons(2000);
  std::ranges::reverse(spins);
  spins[0] = spins[1];
  relax(system, spins, quench, drive);
  CHECK(pieces_of(spins).count == 2000);
}

TEST_CASE("blocks are connected and lie within communities") {
  const Deadline never;
  Drive drive{Random(4), never};
  const Graph graph = random_graph({.nodes = 200, .density = 0.05, .weighted = true}, drive.random);
  const Partition communities = random_partition(200, 3, drive.random);
  const Pieces blocks = grow_blocks(SpinSystem(Hamiltonian(graph, {})), communities, drive);
  CHECK(blocks.count < 120);
  CHECK(connected_pieces(graph.links(), blocks.labels).count == blocks.count);
  CHECK(pieces_of(overlay(blocks.labels, communities)).count == blocks.count);
}

TEST_CASE("a sweep in chunks gives the same spins on any number of threads") {
  GeneratedGraph generated = generate({.nodes = 16000, .degree = 20});
  Random random(5);
  generated.edges.weights.resize(generated.edges.from.size());
  for (double& weight : generated.edges.weights) weight = random.uniform() - 0.1;
  const Graph graph(std::move(generated.edges));
  const SpinSystem system(Hamiltonian(graph, {}));
  const auto relaxed_on = [&](unsigned threads) {
    Labels spins = singletons(system.size());
    with_threads(threads, [&] {
      const Deadline never;
      Drive drive{Random(6), never};
      relax(system, spins, {0.3, 0.1, 3, 3}, drive);
    });
    return spins;
  };
  const Labels alone = relaxed_on(1);
  CHECK(system.energy(alone) < -0.2 * static_cast<double>(graph.edge_count()));
  CHECK((relaxed_on(2) == alone));
  CHECK((relaxed_on(5) == alone));
}

}  // namespace spinodal::test
