#pragma once

#include <generator>
#include <optional>
#include <utility>

namespace spinodal::bounds {

/// A computation that pauses often, and yields the steps that it took since the last pause. A step
/// is about a nanosecond's work, but is counted and not timed. So methods can take turns, and can
/// stop at any pause, in a way that repeats exactly.
using Steps = std::generator<double>;

/// Runs such a computation from one pause to the next, where a loop over it would not do.
class Resumable {
 public:
  explicit Resumable(Steps steps) : steps_(std::move(steps)) {}

  /// Empty once it has ended.
  std::optional<double> resume() {
    if (!position_) {
      position_ = steps_.begin();
    } else if (*position_ != steps_.end()) {
      ++*position_;
    }
    if (*position_ == steps_.end()) return std::nullopt;
    return **position_;
  }

 private:
  Steps steps_;
  std::optional<std::ranges::iterator_t<Steps>> position_;
};

}  // namespace spinodal::bounds
