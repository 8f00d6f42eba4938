#pragma once

#include <optional>
#include <vector>

#include "cuts/multilevel.hpp"
#include "cuts/problem.hpp"
#include "tasks/deadline.hpp"
#include "tasks/random.hpp"

namespace spinodal {

/// Runs one fixed sequence of tasks for as long as the budget lasts. The tasks of a batch run in
/// parallel and see only the cuts of earlier batches, so a prefix always gives the same cut.
class CutSearch {
 public:
  /// All four must outlive it. The problem is the graph's own.
  CutSearch(const Graph& graph, const CutProblem& problem, const CheegerOptions& options,
            const Deadline& deadline);

  /// The graph must have two nodes. Fills in all but the cut itself, which is then best().
  CheegerCut run();

  [[nodiscard]] const Cut& best() const { return pool_.front(); }

 private:
  struct Finding {
    Cut cut;
    std::optional<double> eigenvalue_floor{};
    bool optimal = false;
    double seconds = 0;
  };

  Finding first_task();
  [[nodiscard]] bool stops_on_agreement() const;
  void run_batch(std::uint64_t count);
  [[nodiscard]] Finding run_task(std::uint64_t task) const;
  [[nodiscard]] Finding spectral_task() const;
  [[nodiscard]] Partition detect_communities(Random& random) const;
  [[nodiscard]] Cut from_bisection(MultilevelCut& multilevel, Random& random) const;
  [[nodiscard]] Cut polish(Cut cut, Random& random) const;
  void accept(Finding finding);
  void report_progress(std::uint64_t finished) const;

  const Graph& graph_;
  const CutProblem& problem_;
  const CheegerOptions& options_;
  const Deadline& deadline_;
  std::uint64_t task_count_;
  unsigned agreeing_ = 0;  ///< Tasks that found the best cost.
  std::vector<Cut> pool_;  ///< The best cuts, best first, no two of equal rank.
  CheegerCut result_;
};

}  // namespace spinodal
