#include "multilevel/fold.hpp"

#include "multilevel/reduction.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/oracles.hpp"
#include "support/solving.hpp"

namespace spinodal::test {

TEST_CASE("folding keeps a ground state", "[slow]") {
  Random random(1);
  NodeId folded_away = 0;
  for (int trial = 0; trial < 150; ++trial) {
    const Graph graph = random_graph(
        {8, 0.18, static_cast<GraphKind>(trial % 3), trial % 2 == 0, false, trial % 5 == 0},
        random);
    const Model model{static_cast<NullModel>(trial / 3 % 3), random.log_uniform(0.1, 3)};
    const Pieces blocks = fold(SpinSystem(Hamiltonian(graph, model)), singletons(8));
    folded_away += 8 - blocks.count;
    const PairwiseEnergy energy(graph, model);
    double lowest = energy(Partition(8, 0));
    for_each_partition(blocks.count, [&](const Partition& block_spins) {
      lowest = std::min(lowest, energy(expand_to_nodes(blocks.labels, block_spins)));
    });
    CHECK(lowest == near(lowest_energy(graph, {model}).value()));
  }
  CHECK(folded_away > 150);
}

}  // namespace spinodal::test
