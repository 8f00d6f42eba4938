#pragma once

#include <optional>
#include <vector>

#include "cuts/problem.hpp"
#include "tasks/deadline.hpp"
#include "tasks/random.hpp"

namespace spinodal {

/// The second eigenpair of L x = λ M x, where M holds the masses.
struct Fiedler {
  std::vector<NodeId> order;  ///< The nodes by their entry in x, converged or not.
  /// λ less its error bound. Empty unless it converged, since until then it is too high.
  std::optional<double> eigenvalue_floor{};
};

/// The graph must be connected. The work is at most a fixed multiple of its size.
Fiedler find_fiedler(const CutProblem& problem, Random random, const Deadline& deadline);

}  // namespace spinodal
