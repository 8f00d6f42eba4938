#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/measure.hpp"
#include "bench/rounded_table.hpp"
#include "spinodal/agreement.hpp"
#include "spinodal/table.hpp"

namespace spinodal::bench {

struct CompareOptions {
  std::vector<Detector> detectors{};
  TrialOptions trial{};
  unsigned runs = 3;  ///< Of each method, with seeds rising from the given one.
  Partition truth{};
};

struct MethodResult {
  std::string method;
  /// The run of lowest energy, or the failure if the first run failed.
  Trial best{};
  /// Those of that run, but the median of the seconds and the largest peak of memory.
  Measures measures{};
  std::vector<Measures> runs{};  ///< One for each finished run.
  std::optional<Agreement> with_winner{};
};

struct Comparison {
  std::vector<MethodResult> methods;
  std::optional<std::size_t> winner;  ///< The lowest energy; of equals, the first.
  bool interrupted = false;
};

/// Runs the methods one after another. A method's runs end with its first failure.
Comparison compare(const Graph& graph, const CompareOptions& options);

/// A row a method.
Table comparison_table(const Comparison& comparison);

/// For rounded_table().
std::vector<SampledResult> sampled_results(const Comparison& comparison, unsigned planned_runs);

}  // namespace spinodal::bench
