#pragma once

#include <cstdint>

#include "tasks/deadline.hpp"
#include "tasks/random.hpp"

namespace spinodal {

/// One unit of work of a Run, as every move that it makes sees it.
struct Task {
  Random random;
  const Deadline& deadline;
  /// The tasks that may run at once, itself included. The fewer they are, the smaller the sweeps
  /// that it shares out. This follows from the plan of the search, never from the thread count.
  std::size_t concurrent = 1;
  /// The cost of its sweeps so far: a measure of time that repeats exactly.
  std::uint64_t steps = 0;
};

}  // namespace spinodal
