// Communities within communities, with as many levels as the graph supports.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "spinodal/resolution.hpp"

namespace spinodal {

struct HierarchyOptions {
  /// With it, size decides where the levels end: a community is split exactly when it has more
  /// nodes than this, whether or not the graph supports that.
  std::optional<std::size_t> max_size{};
  /// With `max_size`, the fast effort splits by modularity alone, and seeks no supported levels.
  Effort effort = Budget{}.effort;
  RunOptions run{};
};

struct Level {
  /// Communities are numbered from 0, largest first, ties by first node.
  Partition partition{};
  Label communities = 0;
  NodeId largest = 0;  ///< The nodes of community 0.
  std::optional<double> modularity{};
};

struct Hierarchy {
  /// Coarsest first, and at least one. Each community lies within one of the level before. One that
  /// is not split appears again, whole, at every later level.
  std::vector<Level> levels;
  /// Whether any communities shorten the description of the graph. If not, there is only the one
  /// level of solve_auto, and those that `max_size` forces. Empty if that was not looked into.
  std::optional<bool> supported{};
  /// After an interrupt, levels may be missing and leaves too large.
  StopReason stopped_by = StopReason::effort;
  double seconds = 0;
};

/// The same seed gives the same levels at any thread count. Throws UsageError if `max_size` is 0.
Hierarchy hierarchy(const Graph& graph, const HierarchyOptions& options = {});

}  // namespace spinodal
