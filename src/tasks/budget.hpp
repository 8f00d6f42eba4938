#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

#include "spinodal/errors.hpp"
#include "spinodal/run.hpp"

namespace spinodal {

/// The most tasks that a budget allows, where its effort stands for `effort_work` of them. Throws
/// UsageError for a budget out of range.
inline std::uint64_t allowed_work(const Budget& budget, std::uint64_t effort_work) {
  if (budget.work == 0U) throw UsageError("the work must be at least 1");
  if (budget.time_limit && !(std::isfinite(*budget.time_limit) && *budget.time_limit >= 0)) {
    throw UsageError("the time limit must be a finite number of seconds, 0 or more");
  }
  return budget.work.value_or(budget.time_limit ? std::numeric_limits<std::uint64_t>::max()
                                                : effort_work);
}

/// From 0 to 1: of the work or of the time, whichever is nearer its end.
inline double fraction_spent(const Budget& budget, std::uint64_t work, std::uint64_t allowed,
                             double seconds) {
  double fraction = static_cast<double>(work) / static_cast<double>(allowed);
  if (const auto& limit = budget.time_limit) {
    fraction = std::max(fraction, *limit > 0 ? seconds / *limit : 1);
  }
  return std::min(1.0, fraction);
}

}  // namespace spinodal
