// The resolution that a graph supports: the one whose communities describe its links in the fewest
// bits. docs/resolution.md gives the code that is used.
#pragma once

#include <optional>
#include <vector>

#include "spinodal/solve.hpp"

namespace spinodal {

/// The bits that it takes to write down the partition, and then the links with its help. It does
/// not depend on the unit of the weights. Takes any labels but no_label, one for each node; throws
/// UsageError otherwise.
double description_length(const Graph& graph, const Partition& partition,
                          NullModel null = Model{}.null);

/// The best partition that was found at one resolution.
struct Scale {
  double resolution = 0;
  Label communities = 0;
  double description_length = 0;
};

struct ScaleChoice : Scale {
  /// The bits by which the communities describe the links better than a random graph does. If no
  /// scale has any, the choice is the one that earns back the greatest share of its cost.
  double evidence = 0;
  /// A clearly different scale that saves nearly as many bits.
  std::optional<Scale> rival{};

  [[nodiscard]] bool supported() const { return evidence > 0; }
};

struct AutoSolution : Solution {
  ScaleChoice scale{};
  std::vector<Scale> tried{};  ///< In rising order of resolution.
  /// Small groups that this resolution would merge into large ones, and that were kept apart.
  Label rare_groups = 0;
};

/// Chooses the resolution, minimises the Hamiltonian there, and parts rare groups from their hosts.
/// The resolution of the options' model is not read.
/// The budget covers the first two steps, and only the second depends on the effort.
AutoSolution solve_auto(const Graph& graph, const SolveOptions& options = {});

/// The first step alone. Its partition is a quick one.
AutoSolution choose_resolution(const Graph& graph, const SolveOptions& options = {});

}  // namespace spinodal
