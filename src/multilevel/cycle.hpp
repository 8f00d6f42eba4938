// Single spins cannot move a group that holds together, so these two anneal blocks of spins too.
#pragma once

#include <optional>

#include "moves/relax.hpp"

namespace spinodal {

/// Cools the spins, splits each community into blocks, anneals the blocks as the spins of a smaller
/// system, and quenches again on the way back. Without heat it is an iteration of Leiden (Traag,
/// Waltman and van Eck, "From Louvain to Leiden", 2019).
[[nodiscard]] Labels cycle(const SpinSystem& system, Labels spins, const Cooling& cooling,
                           Task& task);

struct Agglomeration {
  Cooling down{};
  Cooling up{};
  /// The first level's resolution over the model's. It falls to 1 level by level, so that tight
  /// groups form before loose ones can swallow their members.
  double sharpness = 1;
  /// Where the first level leaves few links inside communities, they are still taking shape. It
  /// then goes on with this quench, and ends with it too.
  std::optional<Cooling> if_weak{};
};

/// From singletons: cools, contracts whole communities, and repeats. It shrinks faster than a
/// cycle, but cannot split what it has joined. Without heat it is Louvain (Blondel and others,
/// "Fast unfolding of communities in large networks", 2008), refined on the way back.
[[nodiscard]] Labels agglomerate(const SpinSystem& system, const Agglomeration& plan, Task& task);

}  // namespace spinodal
