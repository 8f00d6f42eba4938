// How sure each assignment is: averages over the Boltzmann distribution, in place of its lowest
// state, and the distinct results of independent searches.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "spinodal/solve.hpp"

namespace spinodal {

/// The pairs of nodes whose co-assignment is wanted.
enum class PairChoice { none, edges, all };

/// What is not set comes from the data.
struct SampleOptions {
  static constexpr std::size_t most_chains = 256;
  static constexpr NodeId most_nodes_for_all_pairs = 2000;

  Model model{};
  std::optional<Label> spins{};         ///< The q of the q-state model.
  std::optional<double> temperature{};  ///< In units of edge weight.
  std::size_t chains = 4;
  std::optional<unsigned> sweeps{};  ///< Of each chain; the first quarter is discarded.
  /// The effort sets the length of the trials and, without the other two, that of the chains.
  Budget budget{};
  PairChoice pairs = PairChoice::none;
  RunOptions run{};
};

struct CoAssignment {
  NodeId first = 0;
  NodeId second = 0;
  double chance = 0;  ///< That the two have the same spin.
};

struct ChainDiagnosis {
  /// The chance that two chains give a node the same community, rescaled so that 0 is what the
  /// sizes alone would give and 1 is always.
  double overlap = 0;
  /// The mean gap between a node's confidence in one chain and in all.
  double spread = 0;
  /// Gelman and Rubin's statistic of the energies: near 1 in equilibrium. None if no chain moved.
  std::optional<double> r_hat{};
  bool agree = false;
  /// Whether the overlap is more than a random graph of this size would show.
  bool structured = false;
};

/// A short run that was made to choose the number of spins.
struct SpinTrial {
  Label spins = 0;
  double temperature = 0;
  double energy = 0;  ///< Of its consensus.
  ChainDiagnosis diagnosis{};
};

struct Sampling {
  /// Each node's likeliest community, numbered from 0, largest first, ties by first node.
  Partition consensus;
  std::vector<double> confidence;  ///< The share of samples that put the node there.
  Partition runner_up;             ///< no_label if no sample put it in another of them.
  std::vector<CoAssignment> pairs;
  ChainDiagnosis diagnosis;
  /// If the budget ended before any chains could stand, these are 0, the consensus is that of a
  /// quick search, and confidences and chances are NaN.
  Label spins = 0;
  double temperature = 0;
  std::size_t samples = 0;
  std::size_t chains = 0;
  unsigned sweeps = 0;  ///< Of each chain.

  std::uint64_t work = 0;
  std::vector<SpinTrial> trials;
  bool trials_cut_short = false;  ///< Then more spins might show more.
  StopReason stopped_by = StopReason::effort;
  double seconds = 0;
};

/// The same seed gives the same result at any thread count. Throws UsageError for options out of
/// range.
Sampling sample(const Graph& graph, const SampleOptions& options = {});

struct Optimum {
  Partition partition;
  double energy = 0;
  std::size_t runs = 0;  ///< That ended in it.
};

struct Optima {
  std::vector<Optimum> distinct;  ///< Lowest energy first.
  std::size_t runs = 0;           ///< Fewer than were asked for only after an interrupt.
  std::uint64_t work = 0;
  StopReason stopped_by = StopReason::effort;
};

/// Solves that many times, each with a seed and node order that follow from the given seed.
Optima find_optima(const Graph& graph, const SolveOptions& options, std::size_t runs);

}  // namespace spinodal
