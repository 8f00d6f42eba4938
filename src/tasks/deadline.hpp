#pragma once

#include <atomic>
#include <optional>

#include "spinodal/run.hpp"
#include "tasks/stopwatch.hpp"

namespace spinodal {

/// Thrown through a task that is given up.
struct Abandoned {};

/// Tells tasks when to give up. The result of a task that does so is dropped, so the clock decides
/// how many tasks count, never what one of them computes.
class Deadline {
 public:
  /// A deadline that never passes.
  Deadline() = default;
  Deadline(std::optional<double> time_limit, const std::atomic<bool>* interrupt)
      : time_limit_(time_limit), interrupt_(interrupt) {}

  [[nodiscard]] bool interrupted() const { return interrupt_ != nullptr && interrupt_->load(); }
  [[nodiscard]] bool passes_within(double wait) const {
    return interrupted() || (time_limit_ && seconds() + wait >= *time_limit_);
  }
  [[nodiscard]] bool passed() const { return passes_within(0); }
  void abandon_if_passed() const {
    if (passed()) throw Abandoned();
  }
  /// Why it passed.
  [[nodiscard]] StopReason reason() const {
    return interrupted() ? StopReason::interrupt : StopReason::time_limit;
  }
  [[nodiscard]] double seconds() const { return stopwatch_.seconds(); }

 private:
  Stopwatch stopwatch_;
  std::optional<double> time_limit_;
  const std::atomic<bool>* interrupt_ = nullptr;
};

}  // namespace spinodal
