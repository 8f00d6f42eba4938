#include "support/boltzmann.hpp"

#include <algorithm>
#include <cmath>

#include "support/oracles.hpp"
#include "support/solving.hpp"

namespace spinodal::test {

Distribution boltzmann_distribution(const Graph& graph, const Model& model,
                                    const Constraints& constraints, Label spins,
                                    double temperature) {
  const PairwiseEnergy energy_of(graph, model);
  Distribution chances;
  double total = 0;
  for_each_partition(graph.node_count(), [&](const Partition& partition) {
    const Label communities = std::ranges::max(partition) + 1;
    if (communities > spins || !meets(partition, constraints)) return;
    double labellings = 1;
    for (Label used = 0; used < communities; ++used) labellings *= spins - used;
    total += chances[partition] = labellings * std::exp(-energy_of(partition) / temperature);
  });
  for (auto& [partition, chance] : chances) chance /= total;
  return chances;
}

double distance_between(const Distribution& chances, const Distribution& counts) {
  double total = 0;
  for (const auto& [partition, count] : counts) total += count;
  double overlap = 0;
  for (const auto& [partition, count] : counts) {
    if (chances.contains(partition)) overlap += std::min(chances.at(partition), count / total);
  }
  return 1 - overlap;
}

}  // namespace spinodal::test
