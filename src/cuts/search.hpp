#pragma once

#include <optional>

#include "cuts/multilevel.hpp"
#include "cuts/problem.hpp"
#include "search/population.hpp"
#include "tasks/run.hpp"

namespace spinodal {

/// An opening batch of tasks finds cuts in different ways. Later batches find more, and overlay
/// each on one of the best so far.
class CutSearch {
 public:
  /// All four must outlive it. The problem is the graph's own.
  CutSearch(const Graph& graph, const CutProblem& problem, const CheegerOptions& options, Run& run);

  /// The graph must have two nodes. Fills in all but the cut itself, which is then best().
  CheegerCut search();

  [[nodiscard]] const Cut& best() const { return population_.best(); }

 private:
  struct Finding {
    Cut cut;
    std::optional<double> eigenvalue_floor{};
    bool optimal = false;
    double seconds = 0;
  };

  Finding first_task();
  void run_batch(std::size_t count);
  [[nodiscard]] Finding run_task(std::uint64_t number, Random& random) const;
  [[nodiscard]] Finding spectral_task() const;
  [[nodiscard]] Partition detect_communities(Random& random) const;
  [[nodiscard]] Cut from_bisection(MultilevelCut& multilevel, Random& random) const;
  [[nodiscard]] Cut polish(Cut cut, Random& random) const;
  void accept(Finding finding);

  const Graph& graph_;
  const CutProblem& problem_;
  const CheegerOptions& options_;
  Run& run_;
  const Deadline& deadline_ = run_.deadline();
  unsigned agreeing_ = 0;                   ///< Tasks that found the best cost.
  Population<Cut, &Cut::rank> population_;  ///< No two of equal rank.
  CheegerCut result_;
};

}  // namespace spinodal
