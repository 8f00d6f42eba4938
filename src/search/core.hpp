// Tempering needs more rungs, and learning more samples, the more spins there are. So both work on
// a core: the small system left when the nodes that a few good partitions all keep together are
// contracted. The best states of one core, with new quick partitions, mark out the next.
#pragma once

#include <functional>
#include <vector>

#include "multilevel/reduction.hpp"
#include "search/islands.hpp"
#include "search/search.hpp"

namespace spinodal {

struct Core {
  Search& search;
  Reduction<Problem> reduction;
  SpinSystem system;         ///< The reduction's, or at times the same under wider limits.
  std::uint64_t number = 0;  ///< Of the cores before it.
  /// The partitions that marked it out: the best of the last core, then the quick ones.
  std::vector<State> starts{};
  double cycles_spent = 0;  ///< As a share of multilevel cycles of the whole system.

  /// Whether every spin of the problem is a block of its own.
  [[nodiscard]] bool whole() const { return system.size() == search.problem.system.size(); }
  [[nodiscard]] bool loosened() const {
    return system.limits() != reduction.coarse.system.limits();
  }
  /// The cost of the problem's system over that of this one.
  [[nodiscard]] double shrinkage() const {
    return static_cast<double>(search.problem.system.cost() + 1) /
           static_cast<double>(system.cost() + 1);
  }

  /// Runs tasks that return spins of the core and cost about that many cycles of it each. Returns
  /// their states, or none if the budget ran out.
  std::vector<State> generation(std::size_t count, double cycles,
                                const std::function<Labels(std::size_t, Task&)>& make);
};

/// After the first pass, searches one core after another until the budget is spent.
/// `search_core` returns the best two states of a core, or none if the budget ran out.
Solution search_cores(Search& search, const std::function<std::vector<State>(Core&)>& search_core);

}  // namespace spinodal
