// Graphs differ more than methods do, so two methods are compared graph by graph.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "bench/summary.hpp"

namespace spinodal::bench {

/// One method against another in one score, on the graphs that both finished. A method's score on a
/// graph is its mean over the solver seeds.
struct PairedResult {
  std::optional<std::size_t> graph{};  ///< The first replicate of a setting; empty for all graphs.
  std::size_t method = 0;
  std::size_t against = 0;
  std::string_view score{};
  std::size_t wins = 0;
  std::size_t ties = 0;
  std::size_t losses = 0;
  Estimate difference{};  ///< The method's score less the other's.
};

/// The baseline, or else the first method. It is always the one that is compared against.
std::size_t reference_method(const Plan& plan);

/// First over all graphs, and then for each setting that has replicates. The summaries are those of
/// single graphs.
std::vector<PairedResult> compare_in_pairs(const Plan& plan,
                                           const std::vector<GraphSummary>& summaries);

Table paired_table(const Plan& plan, const std::vector<PairedResult>& results);

}  // namespace spinodal::bench
