// Finds the resolution of the shortest description with quick searches: long strides out from the
// natural resolution until the descriptions grow, and then ever shorter ones around the best.
#pragma once

#include <deque>
#include <vector>

#include "analysis/resolution/choice.hpp"
#include "tasks/run.hpp"

namespace spinodal {

/// How often a survey of a graph of that size recombines each first pass. Large graphs can afford
/// none, and need them least.
std::size_t affordable_improvements(const Graph& graph);

class Survey {
 public:
  /// All three must outlive it. The options' resolution, budget and run are not read.
  Survey(const Graph& graph, const Describer& describer, const SolveOptions& options,
         std::size_t improvements, Run& run);
  Survey(const Survey&) = delete;
  Survey& operator=(const Survey&) = delete;
  ~Survey() = default;

  /// In rising order of resolution. There is at least one.
  [[nodiscard]] std::span<const Contender> contenders() const { return contenders_; }
  [[nodiscard]] const Contender& best() const { return contenders_[best_contender(contenders_)]; }
  /// The one at a long stride above that resolution, or the nearest to it.
  [[nodiscard]] const Contender& finer_than(double resolution) const;

 private:
  void probe(std::vector<double> resolutions, Run& run);
  [[nodiscard]] Partition search_at(double resolution, Task& task) const;
  [[nodiscard]] bool may_gain_above() const;
  [[nodiscard]] bool may_gain_below() const;

  const Graph& graph_;
  const Describer& describer_;
  const SolveOptions& options_;
  std::size_t improvements_;  ///< Of each first pass.
  std::deque<Partition> partitions_;
  std::vector<Contender> contenders_;
};

}  // namespace spinodal
