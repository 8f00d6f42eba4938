// How far a partition can be from the best one. This header belongs to spinodal::bounds, the only
// library that links a solver of linear programs.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "spinodal/graph.hpp"
#include "spinodal/model.hpp"
#include "spinodal/run.hpp"

namespace spinodal {

struct BoundOptions {
  Model model{};
  /// The partition meets them. The bound ignores them, and so holds with or without them.
  Constraints constraints{};
  /// Empty, or any label but no_label for each node. The search starts from it.
  Partition partition{};
  /// A proof ends the job early.
  Budget budget{};
  RunOptions run{};
};

struct BoundPoint {
  double seconds = 0;
  std::uint64_t work = 0;
  double energy = 0;
  double energy_bound = 0;
};

/// How the partition of the options fares.
struct GivenPartition {
  double energy = 0;
  bool optimal = false;
  bool improved = false;  ///< Whether the result's partition is better.
};

struct Bound {
  /// The best one known. Communities are numbered from 0, largest first, ties by first node.
  Partition partition;
  double energy = 0;
  /// No partition has a lower energy.
  double energy_bound = 0;
  /// The bound from which the proof starts: every pair that attracts is together, and no other.
  double trivial_energy_bound = 0;
  /// Whether the energy meets the bound, to a billionth of the total weight and a thousandth of the
  /// median link. Whole-number weights usually allow an exact proof, and the two are then equal.
  bool optimal = false;
  bool proof_ended = false;  ///< Whether more budget would leave the bound as it is.
  /// Under the configuration null model, an energy over minus this is a modularity.
  double total_weight = 0;
  bool ignores_constraints = false;  ///< Whether the options have any.
  std::optional<GivenPartition> given{};
  std::uint64_t work = 0;
  StopReason stopped_by = StopReason::effort;
  double seconds = 0;
  std::vector<BoundPoint> trace;  ///< A point for each change of the energy or the bound.
};

/// The bound holds whenever the job stops. The same seed and work give the same result at any
/// thread count. Throws UsageError as solve() does, and for a partition that lacks a label.
Bound bound(const Graph& graph, const BoundOptions& options = {});

}  // namespace spinodal
