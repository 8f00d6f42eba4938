#pragma once

#include <vector>

#include "search/problem.hpp"
#include "tasks/task_sequence.hpp"

namespace spinodal {

struct ChainPlan {
  Label spins = 2;
  double temperature = 1;
  std::size_t chains = 2;
  /// The length that the start, the ladder and the first spacing of samples are chosen for.
  unsigned sweeps = 0;
  unsigned most_sweeps = sweeps;  ///< The chains go on to these while the budget lasts.
  /// What will be done with a sample takes about this long, which a time limit must leave.
  double seconds_per_sample = 0;
};

/// States that one chain passed through, evenly spaced over the last three quarters of its sweeps.
struct ChainRecord {
  std::vector<State> samples{};
};

struct ChainRun {
  std::vector<ChainRecord> chains{};  ///< None if the budget ended before a sample was drawn.
  unsigned sweeps = 0;                ///< Of each.
};

/// A quick partition into no more communities than there are spins.
State hurried_start(const Problem& problem, Label spins, Drive& drive);

/// The tasks in which run_chains makes that many sweeps.
std::uint64_t rounds_for(const SpinSystem& system, unsigned sweeps);

/// Runs independent chains side by side, each from the result of a short search of its own. A task
/// is a round, in which every chain makes the same few sweeps.
ChainRun run_chains(const Problem& problem, const ChainPlan& plan, const Random& random,
                    TaskSequence& tasks);

}  // namespace spinodal
