#pragma once

#include <generator>

namespace spinodal::bounds {

/// A computation that pauses often, and yields the steps that it took since the last pause. A step
/// is about a nanosecond's work, but is counted and not timed. So methods can take turns, and can
/// stop at any pause, in a way that repeats exactly.
using Steps = std::generator<double>;

}  // namespace spinodal::bounds
