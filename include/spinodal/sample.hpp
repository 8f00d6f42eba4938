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
  std::optional<Label> spins{};  ///< The q of the q-state model. Not with a partition.
  /// In units of edge weight. With it the chains sample exp(-H / T) for the model as it is given.
  /// Without it they sample the posterior of a planted partition that is fitted to the graph.
  std::optional<double> temperature{};
  std::size_t chains = 4;
  std::optional<unsigned> sweeps{};  ///< Of each chain; the first quarter is discarded.
  /// The effort sets that of the searches and, without the other two, the length of the chains.
  Budget budget{};
  PairChoice pairs = PairChoice::none;
  RunOptions run{};
  /// Empty, or a label for each node: the partition to judge, in place of a consensus.
  Partition partition{};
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
  /// How much better than the null model the samples predict a link that is left out, in nats.
  double predictive_gain = 0;
  /// Whether that gain is clearly above 0.
  bool structured = false;
};

/// A short run that was made to choose the number of spins.
struct SpinTrial {
  Label spins = 0;
  double temperature = 0;
  double predictive_gain = 0;
  bool structured = false;
};

struct Sampling {
  /// The given partition, unchanged. Without one, the communities that the samples support,
  /// numbered from 0, largest first, ties by first node.
  Partition consensus;
  std::vector<double> confidence;  ///< The chance that the node belongs there.
  Partition runner_up;             ///< no_label if no sample put it in another of them.
  std::vector<CoAssignment> pairs;
  ChainDiagnosis diagnosis;
  /// None if the budget ended before there were samples. The consensus is then that of a search,
  /// and confidences and chances are NaN.
  std::optional<double> mean_confidence{};

  /// These are 0 without samples. None are needed when each component is one community.
  Label spins = 0;
  double temperature = 0;
  std::size_t samples = 0;
  std::size_t chains = 0;
  unsigned sweeps = 0;  ///< Of each chain.

  std::uint64_t work = 0;
  std::vector<SpinTrial> trials;
  bool trials_cut_short = false;  ///< Then another number of spins might show more.
  StopReason stopped_by = StopReason::effort;
  double seconds = 0;
};

/// The same seed gives the same result at any thread count. Throws UsageError for options out of
/// range, and for a partition that does not label every node.
Sampling sample(const Graph& graph, const SampleOptions& options = {});

struct Optimum {
  Partition partition;
  double energy = 0;
  std::size_t runs = 0;  ///< That ended in it.
};

struct Optima {
  std::vector<Optimum> distinct;  ///< Lowest energy first.
  std::size_t runs = 0;           ///< Fewer than were asked for after a time limit or an interrupt.
  std::size_t runs_at_best = 0;   ///< Those that reached the lowest energy, in any partition.
  std::uint64_t work = 0;
  StopReason stopped_by = StopReason::effort;
};

/// Solves that many times, each with a seed and node order that follow from the given seed. The
/// effort or the work is that of each search, and the time limit is for all of them together.
Optima find_optima(const Graph& graph, const SolveOptions& options, std::size_t runs);

}  // namespace spinodal
