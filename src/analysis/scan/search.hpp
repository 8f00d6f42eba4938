// The ways in which a scan looks for a better partition at one resolution.
#pragma once

#include <vector>

#include "search/problem.hpp"
#include "spinodal/scan.hpp"

namespace spinodal {

/// One search.
struct Probe {
  enum class Kind {
    first_pass,  ///< A first, quick pass, without parents.
    adapt,       ///< Lets the parents, which tie at a new corner, adapt to its resolution.
    refine,      ///< Searches near the parents, which tie at an older corner.
    restart,     ///< Starts a candidate, without parents.
    improve,     ///< Improves a candidate. The second parent is the envelope's partition there.
  };

  Kind kind = Kind::first_pass;
  double resolution = 0;
  std::vector<const ScanRange*> parents{};
  /// The envelope's partition at a nearby resolution, from which a shake may take a community.
  const ScanRange* donor = nullptr;
};

/// Returns one or two settled states.
std::vector<State> search(const Problem& problem, const Probe& probe, Task& task);

}  // namespace spinodal
