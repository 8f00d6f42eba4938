#pragma once

#include <cstdint>

#include "tasks/deadline.hpp"
#include "tasks/random.hpp"

namespace spinodal {

/// What a task hands to every move that it makes.
struct Drive {
  Random random;
  const Deadline& deadline;
  /// Whether other tasks of its generation can keep the threads busy. A task that runs alone shares
  /// out smaller sweeps. This follows from the plan of the search, never from the thread count.
  bool has_company = false;
  /// The cost of its sweeps so far: a measure of time that repeats exactly.
  std::uint64_t steps = 0;
};

}  // namespace spinodal
