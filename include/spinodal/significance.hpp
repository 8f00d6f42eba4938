// Random graphs have communities of high modularity too. These tests ask whether a search finds
// more in the graph than the same search finds by chance.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "spinodal/graph.hpp"
#include "spinodal/model.hpp"
#include "spinodal/run.hpp"

namespace spinodal {

struct SignificanceOptions {
  Model model{};
  double alpha =
      0.05;  ///< The accepted chance of calling a random graph, or any part, significant.
  /// The effort sets how hard each graph is searched, and how many rewirings there are. Work counts
  /// graphs: the given one, then its rewirings. It, or a time limit, changes only their number.
  Budget budget{};
  RunOptions run{};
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
  /// The share of the graphs, this one included, in which some community stands out as much.
  double p_value = 1;
  bool significant = false;
};

struct Significance {
  /// Communities are numbered from 0, largest first, ties by first node.
  Partition partition;
  double energy = 0;
  std::vector<CommunitySignificance> communities;

  std::vector<double> null_energies;  ///< One for each rewiring.
  std::optional<double> null_mean;
  std::optional<double> null_deviation;
  /// Standard deviations by which the energy is below the mean. Empty if the rewirings do not vary.
  std::optional<double> z;
  /// The share of the graphs, this one included, with an energy as low.
  double p_value = 1;
  bool significant = false;

  std::uint64_t work_per_graph = 0;  ///< As the work of solve(), it gives the partition.
  std::uint64_t work = 0;
  StopReason stopped_by = StopReason::effort;
  double seconds = 0;
};

/// The same seed, effort and work give the same result at any thread count. Throws UsageError for
/// options out of range.
Significance significance(const Graph& graph, const SignificanceOptions& options = {});

}  // namespace spinodal
