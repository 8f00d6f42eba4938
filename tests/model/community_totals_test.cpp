#include "model/community_totals.hpp"

#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/oracles.hpp"
#include "support/solving.hpp"

namespace spinodal::test {

TEST_CASE("a predicted gain is the fall in energy, and the assertion rejects any other") {
  Random random(9);
  for (int trial = 0; trial < 54; ++trial) {
    const auto [graph, model] = random_tiny_problem(trial, random);
    const PairwiseEnergy energy_of(graph, model);
    const SpinSystem system({graph, model});
    Partition spins = random_partition(8, 3, random);
    CommunityTotals totals(system, spins, 4);
    for (NodeId node = 0; node < 8; ++node) {
      const Label from = spins[node];
      const Label to = (from + 1 + random.below(3U)) % 4;
      std::array<double, 4> links{};
      system.for_each_link(node,
                           [&](NodeId other, double weight) { links[spins[other]] += weight; });
      const auto charges = totals.charges_of(node);
      const double gain = totals.gain_of_joining(charges, to, links[to]) -
                          totals.gain_of_staying(charges, node, from, links[from]);
      CHECK(totals.lowers_energy_by(gain, spins, node, to));
      CHECK_FALSE(totals.lowers_energy_by(gain + 1e-4, spins, node, to));
      const double before = energy_of(spins);
      totals.move(node, from, to);
      spins[node] = to;
      CHECK(before - energy_of(spins) == near(gain));
    }
  }
}

}  // namespace spinodal::test
