// A partition's energy is a straight line in the resolution. The best partitions over a span of
// resolutions form the lower envelope of those lines, and its corners are exact.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "spinodal/graph.hpp"
#include "spinodal/model.hpp"
#include "spinodal/resolution.hpp"
#include "spinodal/run.hpp"

namespace spinodal {

struct ScanOptions {
  /// By default from a quarter to four times the natural resolution: 1, or under the constant null
  /// model the graph's density. One end alone moves the other if it has to.
  std::optional<double> from{};
  std::optional<double> to{};
  Model model{};  ///< Its `resolution` is what the scan varies.
  Budget budget{};
  RunOptions run{};
};

/// Resolutions at which one partition is the best found.
struct ScanRange {
  double from = 0;
  double to = 0;
  /// Communities are numbered from 0, largest first, ties by first node.
  Partition partition{};
  Label communities = 0;
  double intercept = 0;  ///< H = intercept + slope * resolution.
  double slope = 0;
  std::optional<double> modularity{};    ///< At resolution 1.
  std::optional<std::size_t> plateau{};  ///< An index into the plateaus.
  double description_length = 0;
};

/// Where a community lies in a coarser partition.
struct Nesting {
  NodeId size = 0;
  Label parent = 0;   ///< The coarser community that holds most of it.
  NodeId shared = 0;  ///< Its nodes in the parent.
};

/// Neighbouring ranges, with nearly the same partition, that together span many resolutions.
struct Plateau {
  double from = 0;
  double to = 0;
  double width = 0;       ///< The factor that it spans.
  std::size_t range = 0;  ///< Its widest range, whose partition stands for it.
  double resolution = 0;  ///< The middle of that range.
  /// For each community, its place in the plateau before this one. Empty for the first.
  std::vector<Nesting> nesting{};
  std::optional<double> nested{};  ///< The share of all nodes that lie in their community's parent.
  /// Its partition has next to no modularity, or little beside the best of the scan.
  bool weak = false;
};

struct Scan {
  std::vector<ScanRange> ranges;        ///< In rising order, with no gaps.
  std::vector<Plateau> plateaus;        ///< In rising order.
  std::optional<std::size_t> widest{};  ///< An index into the plateaus, if there are any.
  /// The range that stands for the widest plateau, or else that of highest modularity.
  std::size_t chosen_range = 0;
  /// The range that describes the graph best, chosen as by solve_auto, and its middle resolution.
  std::size_t advised_range = 0;
  ScaleChoice advice{};
  std::uint64_t work = 0;
  StopReason stopped_by = StopReason::effort;
  double seconds = 0;
};

/// The resolution at which a null model charges as much in all as the links weigh: 1, or the
/// graph's density where resolutions are in units of weight.
double natural_resolution(const Graph& graph, NullModel null);

/// The same seed and work give the same scan at any thread count. Throws UsageError for options out
/// of range.
Scan scan(const Graph& graph, const ScanOptions& options = {});

}  // namespace spinodal
