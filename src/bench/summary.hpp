#pragma once

#include <string>
#include <vector>

#include "bench/plan.hpp"
#include "bench/record.hpp"
#include "bench/rounded_table.hpp"
#include "spinodal/table.hpp"

namespace spinodal::bench {

/// Published modularities have six decimals, so a value within this of one matches it.
inline constexpr double modularity_tolerance = 1e-6;

/// The runs of one method on one graph, or on the replicates that start with it. Numbers are NaN
/// where undefined, and a time is infinite when at least half of the runs missed the target.
struct GraphSummary {
  std::size_t graph = 0;
  std::size_t method = 0;
  std::string status{};  ///< "ok" if any run finished, else that of the first.
  std::size_t runs = 0;  ///< Those that finished.
  Measures measures{};   ///< Medians.
  /// Those of each run; of replicates, each graph's means over its runs.
  std::vector<Measures> samples{};
  double modularity_best = undefined;
  double modularity_worst = undefined;
  double best_known_share = undefined;  ///< Of the runs, those that reached it.
  double seconds_to_best_known = undefined;
  double modularity_gain = undefined;  ///< Median less the baseline's median.
  double modularity_ratio = undefined;
  double seconds_ratio = undefined;
  double seconds_to_baseline = undefined;     ///< To reach the baseline's median modularity.
  double time_to_baseline_ratio = undefined;  ///< That, over the baseline's median seconds.
};

/// Records must be in order of run. Pairs without a record are left out.
std::vector<GraphSummary> summarize(const Plan& plan, const std::vector<RunRecord>& records);

/// One for each setting and method, with the medians of its replicates' medians.
std::vector<GraphSummary> pool_replicates(const Plan& plan,
                                          const std::vector<GraphSummary>& summaries);

/// An option that takes several values in the plan.
struct VariedOption {
  std::string key;
  std::string column;  ///< Of the tables.
  bool of_graph = false;
};

std::vector<VariedOption> varied_options(const Plan& plan);

/// A row a run.
Table runs_table(const Plan& plan, const std::vector<RunRecord>& records);
/// A row for each setting and method.
Table summary_table(const Plan& plan, const std::vector<GraphSummary>& pooled);
/// The same, for rounded_table().
std::vector<SampledResult> sampled_results(const Plan& plan,
                                           const std::vector<GraphSummary>& pooled);
/// A row a method, with geometric means over the graphs.
Table methods_table(const Plan& plan, const std::vector<GraphSummary>& summaries);

}  // namespace spinodal::bench
