// Independent Markov chains, and the states that they pass through.
#pragma once

#include <optional>
#include <vector>

#include "analysis/sample/planted.hpp"
#include "tasks/run.hpp"

namespace spinodal::sampling {

struct ChainPlan {
  Label spins = 2;
  /// The length that the rounds and the first spacing of samples are chosen for.
  unsigned sweeps = 0;
  unsigned most_sweeps = sweeps;  ///< The chains go on to these while the budget lasts.
  unsigned burn_in = sweeps / 4;  ///< These are discarded, or the first quarter if that is more.
  /// What will be done with a sample takes about this long, which a time limit must leave.
  double seconds_per_sample = 0;
  /// The share of the job's effort that is spent at the first sweep and at the last.
  double first_progress = 0;
  double last_progress = 0;
};

struct ChainRun {
  Ensemble ensemble;
  Label spin_count = 2;
  /// The samples of each chain, equally many and evenly spaced.
  std::vector<std::vector<Labels>> chains;
  unsigned sweeps = 0;  ///< Of each.

  /// Chain after chain.
  [[nodiscard]] Partitions samples() const;
  [[nodiscard]] Partitions last_samples() const;
};

/// Runs a chain from each start. A task is a round, in which every chain makes the same few sweeps.
/// Without a fixed ensemble, the model is fitted to the chains again after each round of the
/// burn-in, which takes out the overfitting of the starts (stochastic EM). Returns nothing if the
/// budget ends before there is a sample.
std::optional<ChainRun> run_chains(const PlantedModel& model, const std::optional<Ensemble>& fixed,
                                   const Partitions& starts, const ChainPlan& plan,
                                   const Random& random, Run& tasks);

}  // namespace spinodal::sampling
