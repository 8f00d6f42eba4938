#pragma once

#include <optional>

#include "moves/relax.hpp"
#include "search/state.hpp"
#include "spinodal/solve.hpp"

namespace spinodal {

/// What every solver starts from: the system to minimise, and its scales.
class Problem {
 public:
  /// The graph must outlive it. Throws UsageError for bad options and constraints that cannot hold.
  Problem(const Graph& graph, const SolveOptions& options);

  /// One spin for each pinned label, and one for every other node.
  [[nodiscard]] const SpinSystem& system() const { return system_; }
  /// The system's energy plus this is H.
  [[nodiscard]] double offset() const { return offset_; }
  /// The mean size of a link's weight: the unit of temperature.
  [[nodiscard]] double unit() const { return unit_; }
  /// The schedule of an anneal from singletons. The other anneals are scaled from it.
  [[nodiscard]] const Cooling& cooling() const { return cooling_; }
  [[nodiscard]] bool schedule_is_set() const { return schedule_is_set_; }
  /// The user's start, which may break the limits.
  [[nodiscard]] const std::optional<Labels>& initial() const { return initial_; }

  /// Makes spins into an answer: within the limits, and with no community in pieces that would do
  /// as well apart.
  [[nodiscard]] State settle(Labels spins, Drive& drive) const;
  [[nodiscard]] Partition partition(const Labels& spins) const;

 private:
  Problem(const Hamiltonian& hamiltonian, const SolveOptions& options);
  void constrain(const Constraints& constraints);

  SpinSystem system_;
  double offset_;
  double unit_;
  Cooling cooling_;
  bool schedule_is_set_;
  std::optional<Pieces> pinned_;
  std::optional<Labels> initial_;
};

}  // namespace spinodal
