#pragma once

#include "search/problem.hpp"

namespace spinodal {

/// The cross-entropy method, learning for each link the chance that its ends stay together.
Solution cross_entropy(const Problem& problem, const SolveOptions& options,
                       const Deadline& deadline);

}  // namespace spinodal
