// The table for a paper: mean ± standard deviation, rounded.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "bench/measure.hpp"
#include "spinodal/table.hpp"

namespace spinodal::bench {

/// One method on one graph, or on the replicates of a setting.
struct SampledResult {
  std::string graph;  ///< Empty if there is only one.
  std::string method;
  std::string status;  ///< Shown when there is no sample.
  std::vector<Measures> samples;
  std::size_t planned = 0;   ///< The samples that there would be if no run had failed.
  bool over_graphs = false;  ///< Otherwise the samples are solver seeds.
};

/// The scores are names of measures; none stands for the usual ones. There is a row a result,
/// except that a single score on named graphs gets a row a graph and a column a method. The results
/// of a graph must be adjacent.
Table rounded_table(const std::vector<SampledResult>& results, std::vector<std::string> scores);

}  // namespace spinodal::bench
