#include <hwy/targets.h>

#include "moves/dense/fields.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/oracles.hpp"

namespace spinodal::test {
namespace {

const Deadline no_deadline;

Fields cooled(const Couplings& couplings, Label communities, std::uint64_t seed) {
  Task task{Random(seed), no_deadline};
  Fields fields(couplings, random_partition(couplings.size(), communities, task.random));
  for (const double share : {0.5, 0.3, 0.3, 0.2, 0.1, 0.1})
    fields.sweep(share * couplings.field_spread(), task);
  while (fields.sweep(0, task) > 0) {
  }
  return fields;
}

}  // namespace

TEST_CASE("the dense kernel keeps the energy, and a quench ends where no single move gains") {
  Random random(11);
  for (int trial = 0; trial < 18; ++trial) {
    const NodeId nodes = 20 + random.below(60U);
    const Graph graph =
        random_graph({nodes, 0.6, static_cast<GraphKind>(trial % 3), true, trial % 2 == 0}, random);
    const Model model{static_cast<NullModel>(trial / 6), 0.2 + 2 * random.uniform()};
    const Couplings couplings{SpinSystem({graph, model})};
    const Fields fields = cooled(couplings, 1 + random.below(nodes), random());
    const PairwiseEnergy energy(graph, model);
    const Labels spins = fields.spins();
    Partition partition(std::from_range, spins);
    const double found = energy(partition);
    // Each coupling is off by up to a unit, in either direction.
    const double rounding = 2.0 * nodes / couplings.scale();
    CAPTURE(trial);
    CHECK(std::abs(energy({std::from_range, singletons(nodes)}) -
                   static_cast<double>(fields.gain()) / couplings.scale() - found) < rounding);
    for (int move = 0; move < 20; ++move) {
      Partition moved = partition;
      moved[random.below(nodes)] = random.below(label_bound(spins) + 1);
      CHECK(energy(moved) > found - rounding);
    }
  }
}

TEST_CASE("the dense kernel gives the same spins at every vector width") {
  Random random(5);
  const Graph graph = random_graph({150, 0.9, GraphKind::undirected, true, true}, random);
  const Couplings couplings{SpinSystem({graph, Model{}})};
  const Labels widest = cooled(couplings, 5, 1).spins();
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    CAPTURE(hwy::TargetName(target));
    CHECK(cooled(couplings, 5, 1).spins() == widest);
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace spinodal::test
