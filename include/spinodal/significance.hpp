// Random graphs have communities of high modularity too. These tests ask whether a search finds
// more in the graph than the same search finds by chance.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "spinodal/graph.hpp"
#include "spinodal/model.hpp"
#include "spinodal/run.hpp"
#include "spinodal/scores.hpp"

namespace spinodal {

/// What the random graphs share with the given one.
enum class NullKind {
  degrees,       ///< Each node's number of links of each sign and direction: out, in and mutual.
  strengths,     ///< Those, the weights, and very nearly each node's strength.
  correlations,  ///< Each variable's correlation with the mean, and the eigenvalues of the rest.
  /// The weights and about the strengths, on the strongest correlations among series of noise.
  thresholded_correlations,
  cloud,  ///< The covariance of the points whose neighbours the graph links.
};

struct SignificanceOptions {
  Model model{};
  /// The accepted chance of calling a random graph, or any part of one, significant.
  double alpha = 0.05;
  /// The effort sets how hard each graph is searched, and how many random graphs there are. Work
  /// counts graphs, the given one included. It, or a time limit, changes only their number.
  Budget budget{};
  RunOptions run{};
  /// The partition to test, with any labels but no_label. If it is empty, a search finds one.
  Partition partition{};
  /// Whether the weights are correlations. If it is not set, the weights themselves decide.
  std::optional<bool> correlations{};
  /// Every search is for exactly this many communities. It suits a partition that was found so.
  std::optional<std::size_t> communities{};
  /// For a graph of neighbours among points, which beats any rewiring: the same graph of one
  /// Gaussian cloud like them, from a seed. Many threads may call it at once.
  std::function<Graph(std::uint64_t)> draw_cloud{};
};

/// A chance that may be too small for a double.
struct LogChance {
  double log10 = 0;
  double error = 0;  ///< The standard error of log10.
};

struct CommunitySignificance {
  /// Linked pairs of nodes inside, ignoring weights, directions, loops and negative links.
  std::uint64_t links = 0;
  /// The next three are under the maximum-entropy null with those links' degrees as its means.
  double expected_links = 0;
  LogChance fixed{};  ///< Of that many links or more, in a set of nodes named beforehand.
  /// The same times the number of sets that a search could have chosen, at most 1.
  double log10_p = 0;
  /// The one to report. It allows for the search, and for testing every community.
  double p_value = 1;
  bool significant = false;
};

struct Significance {
  /// The given one, or else with communities numbered from 0, largest first, ties by first node.
  Partition partition;
  Scores scores;
  std::vector<CommunitySignificance> communities;  ///< In the order of `scores.communities`.
  /// What is held against the random graphs: the partition's energy, or what their search reaches
  /// on this graph if that is higher.
  double energy = 0;

  NullKind null_kind = NullKind::degrees;
  std::vector<double> null_energies;  ///< One for each random graph.
  std::optional<double> null_mean;
  std::optional<double> null_deviation;
  /// Standard deviations by which the energy is below the mean. Empty if the energies do not vary.
  std::optional<double> z;
  /// The share of the graphs, this one included, with an energy as low.
  double p_value = 1;
  bool significant = false;

  std::uint64_t work_per_graph = 0;  ///< As the work of solve(), it repeats the search.
  std::uint64_t work = 0;
  StopReason stopped_by = StopReason::effort;
  double seconds = 0;
};

/// The same seed, effort and work give the same result at any thread count. Throws UsageError for
/// options out of range, and for a partition that does not fit the graph.
Significance significance(const Graph& graph, const SignificanceOptions& options = {});

}  // namespace spinodal
