// How good a partition is. Energies, modularities, cohesion and adhesion follow the graph's own
// model. Cut scores (volume, cut, conductance, coverage, normalised cut, connectedness) ignore
// direction, and on a signed graph see only the positive links. An undefined score is empty.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "spinodal/graph.hpp"
#include "spinodal/model.hpp"

namespace spinodal {

struct CommunityScores {
  Label label = 0;  ///< As in the partition that was scored.
  NodeId size = 0;
  double inner = 0;   ///< Weight inside, loops included.
  double cut = 0;     ///< Weight to other communities.
  double volume = 0;  ///< 2 inner + cut.
  /// cut / min(volume, volume of the rest).
  std::optional<double> conductance{};
  double cohesion = 0;  ///< Weight inside, less what the null model expects there.
  double adhesion = 0;  ///< Weight to the rest, less what the null model expects there.
  bool connected = true;
  std::optional<double> modularity{};  ///< Its part of Scores::modularity, which is their sum.
};

struct Scores {
  double energy = 0;
  /// Both use the configuration null model, whichever one the energy uses.
  std::optional<double> modularity{};
  std::optional<double> modularity_at_resolution{};
  std::optional<double> coverage{};  ///< The share of the weight that is inside communities.
  /// Over the communities that have a conductance.
  std::optional<double> mean_conductance{};
  std::optional<double> max_conductance{};
  std::optional<double> normalized_cut{};  ///< The sum of cut / volume.
  /// Signed graphs only: the share of the weight that is positive between or negative inside.
  std::optional<double> frustration{};
  std::size_t disconnected = 0;  ///< Communities that are not connected.
  /// Largest first, ties by first node.
  std::vector<CommunityScores> communities;
  /// Signed graphs only: Rubinov and Sporns's Q*, in which negative links count for less.
  std::optional<double> asymmetric_modularity{};
};

/// Takes any labels but no_label, one for each node; throws UsageError otherwise. The result is the
/// same at any thread count, and 0 threads means every core that the caller may use.
Scores score(const Graph& graph, const Partition& partition, const Model& model = {},
             unsigned threads = 0);

}  // namespace spinodal
