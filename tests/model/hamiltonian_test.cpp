#include "model/hamiltonian.hpp"

#include "spinodal/errors.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/oracles.hpp"

namespace spinodal::test {

TEST_CASE("the energy equals the sum over pairs, in every model") {
  const auto kind = GENERATE(GraphKind::undirected, GraphKind::directed, GraphKind::bipartite);
  const auto null = GENERATE(NullModel::configuration, NullModel::uniform, NullModel::constant);
  Random random(1);
  for (int trial = 0; trial < 40; ++trial) {
    const Graph graph = random_graph({.nodes = 9,
                                      .kind = kind,
                                      .weighted = trial % 2 == 0,
                                      .negative_weights = trial % 3 == 0,
                                      .loops = trial % 5 < 2},
                                     random);
    const Model model{null, 2 * random.uniform(), 2 * random.uniform()};
    const Partition partition = random_partition(9, 3, random);
    CHECK(Hamiltonian(graph, model).energy(partition) ==
          near(PairwiseEnergy(graph, model)(partition)));
  }
}

TEST_CASE("two triangles and a bridge have their known energies") {
  const Graph graph = letter_graph(barbell);
  const Partition halves = letter_partition("abc|def");
  CHECK(Hamiltonian(graph, Model{}).energy(halves) == near(-2.5));
  CHECK(Hamiltonian(graph, {NullModel::constant, 0.5}).energy(halves) == near(-3));
  CHECK(Hamiltonian(graph, {NullModel::uniform}).energy(halves) == near(-3.2));
}

TEST_CASE("a resolution that is negative or would overflow is refused") {
  CHECK_THROWS_AS(Hamiltonian(letter_graph(barbell), {.resolution = 1e308}), UsageError);
  CHECK_THROWS_AS(Hamiltonian(letter_graph(barbell), {.resolution = -1}), UsageError);
}

}  // namespace spinodal::test
