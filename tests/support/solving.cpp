#include "support/solving.hpp"

#include <algorithm>

#include "support/graphs.hpp"
#include "support/oracles.hpp"

namespace spinodal::test {

TinyProblem random_tiny_problem(int trial, Random& random) {
  const RandomGraphShape shape{.nodes = 8,
                               .density = 0.2 + 0.4 * random.uniform(),
                               .kind = static_cast<GraphKind>(trial % 3),
                               .weighted = random.uniform() < 0.5,
                               .negative_weights = trial % 2 == 1,
                               .loops = random.uniform() < 0.3};
  const auto null = static_cast<NullModel>(trial / 6 % 3);
  const double resolution =
      (null == NullModel::constant ? 0.3 : 1) * (0.3 + 1.5 * random.uniform());
  return {random_graph(shape, random), {null, resolution, 2 * random.uniform()}};
}

bool meets(const Partition& partition, const Constraints& constraints) {
  std::vector<std::size_t> sizes(partition.size());
  for (const Label label : partition) ++sizes.at(label);
  std::erase(sizes, 0);
  const Partition& pins = constraints.pins;
  for (std::size_t first = 0; first < pins.size(); ++first) {
    for (std::size_t second = 0; second < first; ++second) {
      if (pins[first] == no_label || pins[second] == no_label) continue;
      if ((pins[first] == pins[second]) != (partition[first] == partition[second])) return false;
    }
  }
  return sizes.size() <= constraints.spins.value_or(sizes.size()) &&
         sizes.size() == constraints.communities.value_or(sizes.size()) &&
         std::ranges::min(sizes) >= constraints.min_size.value_or(1) &&
         std::ranges::max(sizes) <= constraints.max_size.value_or(partition.size());
}

std::optional<double> lowest_energy(const Graph& graph, const SolveOptions& options) {
  const PairwiseEnergy energy_of(graph, options.model);
  std::optional<double> lowest;
  for_each_partition(graph.node_count(), [&](const Partition& partition) {
    const double energy = energy_of(partition);
    if ((!lowest || energy < *lowest) && meets(partition, options.constraints)) lowest = energy;
  });
  return lowest;
}

}  // namespace spinodal::test
