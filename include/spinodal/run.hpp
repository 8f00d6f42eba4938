#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>

namespace spinodal {

enum class Effort { fast, normal, strong };

/// How much to search. A time limit or a work count takes the place of the effort; given both,
/// the first one reached ends the search.
struct Budget {
  Effort effort = Effort::normal;
  std::optional<double> time_limit{};   ///< Seconds of solving.
  std::optional<std::uint64_t> work{};  ///< Tasks to run; a result's `work` replays its run.
};

enum class StopReason { effort, work, time_limit, interrupt };

struct Progress {
  double fraction = 0;                   ///< Of the budget, from 0 to 1.
  std::optional<double> best_energy{};   ///< Where the job has one.
  std::optional<double> energy_bound{};  ///< Where the job proves that no energy is lower.
};

/// The processes of an MPI job. Only the program makes them.
class Ranks;

/// What every job takes. Only the seed bears on the result.
struct RunOptions {
  std::uint64_t seed = 1;
  unsigned threads = 0;  ///< 0 for every core that this process may use.
  /// Set it from any thread or a signal handler, and the job returns its best result so far.
  const std::atomic<bool>* interrupt = nullptr;
  /// Called often, from any thread, but from one at a time. The last call has fraction 1.
  std::function<void(const Progress&)> on_progress{};
  Ranks* ranks = nullptr;  ///< Over which to spread the tasks; null for this process alone.
};

}  // namespace spinodal
