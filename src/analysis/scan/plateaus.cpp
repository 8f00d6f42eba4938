// On all but tiny graphs the envelope has many corners at which only a node or two move. A plateau
// reaches over those: it grows from a wide range for as long as the partitions stay close to that
// range's own.
#include "analysis/scan/plateaus.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "analysis/scan/envelope.hpp"
#include "graph/labels.hpp"
#include "scores/triviality.hpp"

namespace spinodal {
namespace {

constexpr double least_plateau_width = 1.4;
/// The share of the linked nodes that may move within a plateau.
constexpr double plateau_drift = 0.05;
/// Splitting off a whisker, or joining a few pairs, is stable but earns little modularity. Dense
/// graphs have little to give, so between these two, half of the scan's best is enough.
constexpr double no_modularity = 0.01;
constexpr double clear_modularity = 0.1;

std::vector<Nesting> nest(const ScanRange& inner, const ScanRange& outer) {
  const Members members(inner.partition, inner.communities);
  std::vector<NodeId> counts(outer.communities, 0);
  std::vector<Nesting> nesting(inner.communities);
  for (Label community = 0; community < inner.communities; ++community) {
    Nesting& place = nesting[community];
    for (const NodeId node : members.of(community)) {
      const Label parent = outer.partition[node];
      ++place.size;
      if (++counts[parent] > place.shared) place = {place.size, parent, counts[parent]};
    }
    for (const NodeId node : members.of(community)) counts[outer.partition[node]] = 0;
  }
  return nesting;
}

/// The nodes that lie outside their community's parent.
double stray_nodes(std::span<const Nesting> nesting) {
  double strays = 0;
  for (const Nesting& place : nesting) strays += place.size - place.shared;
  return strays;
}

/// Consecutive ranges, from `first` to `last`, that are close to the seed.
struct RangeRun {
  std::size_t seed = 0;
  std::size_t first = 0;
  std::size_t last = 0;
};

/// Widest ranges first, and each range joins one run, so the comparisons are linear in number.
std::vector<RangeRun> similar_runs(std::span<const ScanRange> ranges, const ResolutionAxis& axis,
                                   double most_strays) {
  auto seeds = std::views::iota(0UZ, ranges.size()) | std::ranges::to<std::vector>();
  std::ranges::stable_sort(seeds, std::greater(), [&](std::size_t index) {
    return axis.width(ranges[index].from, ranges[index].to);
  });
  std::vector<bool> taken(ranges.size());
  std::vector<RangeRun> runs;
  for (const std::size_t seed : seeds) {
    if (taken[seed]) continue;
    const auto joins = [&](std::size_t index) {
      return !taken[index] && stray_nodes(nest(ranges[index], ranges[seed])) <= most_strays &&
             stray_nodes(nest(ranges[seed], ranges[index])) <= most_strays;
    };
    RangeRun run{seed, seed, seed};
    while (run.first > 0 && joins(run.first - 1)) --run.first;
    while (run.last + 1 < ranges.size() && joins(run.last + 1)) ++run.last;
    for (std::size_t index = run.first; index <= run.last; ++index) taken[index] = true;
    runs.push_back(run);
  }
  std::ranges::sort(runs, {}, &RangeRun::first);
  return runs;
}

double confirmed_width(std::span<const double> confirmed, double from, double to,
                       const ResolutionAxis& axis) {
  const auto first = std::ranges::lower_bound(confirmed, from);
  const auto end = std::ranges::upper_bound(confirmed, to);
  return first < end ? axis.width(*first, end[-1]) : 0;
}

std::vector<Plateau> find_plateaus(const Graph& graph, std::span<ScanRange> ranges,
                                   std::span<const double> confirmed) {
  const ResolutionAxis axis(ranges.front().from, ranges.back().to);
  double linked = 0;
  for (NodeId node = 0; node < graph.node_count(); ++node) linked += graph.links().degree(node) > 0;

  std::vector<Plateau> plateaus;
  for (const RangeRun& run : similar_runs(ranges, axis, plateau_drift * linked)) {
    const ScanRange& seed = ranges[run.seed];
    const double from = ranges[run.first].from;
    const double to = ranges[run.last].to;
    if (confirmed_width(confirmed, from, to, axis) < std::log(least_plateau_width)) continue;
    // Every graph is in its components at low resolutions, and in single nodes at high ones.
    if (triviality(graph, seed.partition).kind != Triviality::Kind::none) continue;
    for (std::size_t index = run.first; index <= run.last; ++index) {
      ranges[index].plateau = plateaus.size();
    }
    Plateau plateau{from, to, std::exp(axis.width(from, to)), run.seed,
                    axis.middle(seed.from, seed.to)};
    if (!plateaus.empty()) {
      plateau.nesting = nest(seed, ranges[plateaus.back().range]);
      plateau.nested = 1 - stray_nodes(plateau.nesting) / graph.node_count();
    }
    plateaus.push_back(std::move(plateau));
  }
  return plateaus;
}

}  // namespace

void mark_plateaus(const Graph& graph, std::span<const double> confirmed, Scan& scan) {
  scan.plateaus = find_plateaus(graph, scan.ranges, confirmed);
  const auto most_modular = std::ranges::max_element(scan.ranges, {}, &ScanRange::modularity);
  const double least =
      std::clamp(most_modular->modularity.value_or(0) / 2, no_modularity, clear_modularity);
  for (Plateau& plateau : scan.plateaus)
    plateau.weak = scan.ranges[plateau.range].modularity < least;
  scan.chosen_range = static_cast<std::size_t>(most_modular - scan.ranges.begin());
  if (scan.plateaus.empty()) return;
  const auto widest = std::ranges::max_element(scan.plateaus, {}, &Plateau::width);
  scan.widest = static_cast<std::size_t>(widest - scan.plateaus.begin());
  scan.chosen_range = widest->range;
}

}  // namespace spinodal
