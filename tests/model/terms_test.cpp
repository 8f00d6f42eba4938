#include <algorithm>
#include <array>

#include "search/search.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/oracles.hpp"
#include "support/solving.hpp"

namespace spinodal::test {

// Mucha and others (2010): each layer has its own null model, and the links between a node's copies
// add to no strength. Some copies here have no other link.
TEST_CASE("terms give each layer its own null model, and leave couplings without mass") {
  const Method method = GENERATE(from_range(all_methods));
  constexpr NodeId each = 3;
  constexpr NodeId layers = 3;
  Random random(3);
  for (int trial = 0; trial < 4; ++trial) {
    EdgeList all{each * layers};
    std::vector<NullTerm> terms;
    std::vector<PairwiseEnergy> of_layers;
    for (NodeId layer = 0; layer < layers; ++layer) {
      EdgeList edges{all.node_count};
      for (NodeId link = 0; link <= (layer + trial) % each; ++link) {
        const double weight = 0.2 + random.uniform();
        for (EdgeList* list : {&edges, &all})
          list->add(layer * each + link, layer * each + (link + 1) % each, weight);
      }
      const Graph graph(std::move(edges));
      const Model model{.resolution = 0.5 + 2 * random.uniform()};
      terms.append_range(entry_of(model.null).terms(graph, model));
      of_layers.emplace_back(graph, model);
    }
    const double coupling = 0.05 + 0.3 * random.uniform();
    for (NodeId copy = each; copy < all.node_count; ++copy) all.add(copy - each, copy, coupling);
    const auto energy_of = [&](const Partition& partition) {
      double energy = 0;
      for (const PairwiseEnergy& of_layer : of_layers) energy += of_layer(partition);
      for (NodeId copy = each; copy < partition.size(); ++copy) {
        energy -= partition[copy - each] == partition[copy] ? coupling : 0;
      }
      return energy;
    };
    double lowest = State().energy;
    for_each_partition(each * layers, [&](const Partition& partition) {
      lowest = std::min(lowest, energy_of(partition));
    });

    const Graph graph(std::move(all));
    const Problem problem({graph, std::move(terms)}, {}, {});
    const Solution solution = with_run(
        {.work = 100}, {}, [&](Run& run) { return solve(problem, {.method = method}, run); });
    CAPTURE(method, trial);
    CHECK(solution.energy == near(energy_of(solution.partition)));
    CHECK(solution.energy == near(lowest));
  }
}

}  // namespace spinodal::test
