// Bottlenecks: the two-way cut whose weight is least for the size of what it separates.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "spinodal/graph.hpp"
#include "spinodal/run.hpp"
#include "spinodal/solve.hpp"

namespace spinodal {

/// What the weight of a cut is divided by.
enum class CutMeasure {
  volume,  ///< The smaller volume: conductance. A loop adds twice its weight to a volume.
  nodes,   ///< The smaller node count: edge expansion.
  pairs,   ///< The product of the node counts: the sparsest cut.
};

enum class CutMethod {
  best,  ///< Enumeration on tiny graphs; else spectral, community and annealed starts, combined.
  anneal,
  temper,
  cross_entropy,
  spectral,  ///< A sweep of the second eigenvector, then MQI, and nothing more.
};

struct CheegerOptions {
  CutMeasure by = CutMeasure::volume;
  /// The least share that each side holds, from 0 to 0.5: of the volume, or else of the nodes.
  double min_share = 0;
  CutMethod method = CutMethod::best;
  Budget budget{};
  RunOptions run{};
};

struct CheegerCut {
  /// 1 on the smaller side: in the measure of the cut, then in nodes; in a tie, not that of node 0.
  Partition sides;
  double value = 0;
  /// No cut has a lower value. It comes from the Laplacian's second eigenvalue, and is empty if
  /// that did not converge within the budget.
  std::optional<double> lower_bound{};
  bool optimal = false;  ///< Proved, by enumeration or because the value is 0.
  double cut = 0;
  std::array<NodeId, 2> sizes{};
  std::array<double, 2> volumes{};
  Label components = 1;
  std::uint64_t work = 0;
  StopReason stopped_by = StopReason::effort;
  double seconds = 0;
  std::vector<TracePoint> trace;  ///< Its energies are values of cuts.
};

/// The same seed and work give the same cut at any thread count. Throws UsageError for a signed,
/// directed or bipartite graph, for options out of range, and when no cut with the share is found;
/// InputError for a graph of fewer than two nodes.
CheegerCut cheeger(const Graph& graph, const CheegerOptions& options = {});

/// Encloses the Cheeger constant, by volume, of the subgraph that a community induces. Both are 0
/// when it is disconnected, equal when it is tiny, and empty when it is one node.
struct InnerCheeger {
  std::optional<double> lower{};
  std::optional<double> upper{};
};

/// One for each community, largest first, ties by first node. Takes any labels but no_label, one
/// for each node, and the graphs that cheeger() takes; throws UsageError otherwise.
std::vector<InnerCheeger> inner_cheeger(const Graph& graph, const Partition& partition,
                                        const RunOptions& run = {});

/// Enclose the least and the mean of those constants. Lone nodes are left out, and a lower bound
/// that is missing counts as 0.
InnerCheeger weakest_community(std::span<const InnerCheeger> communities);
InnerCheeger mean_community(std::span<const InnerCheeger> communities);

}  // namespace spinodal
