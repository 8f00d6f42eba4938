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
  /// A search that gains less than this in a round has stalled.
  [[nodiscard]] double least_gain() const { return 2e-5 * link_weight_; }
  /// The mean size of a link's weight: the unit of temperature.
  [[nodiscard]] double unit() const { return unit_; }
  /// The schedule of an anneal from singletons. The other anneals are scaled from it.
  [[nodiscard]] const Cooling& cooling() const { return cooling_; }
  /// The length of an anneal on weak structure.
  [[nodiscard]] unsigned slow_sweeps() const { return slow_sweeps_; }
  void set_slow_sweeps(unsigned sweeps) { slow_sweeps_ = sweeps; }
  [[nodiscard]] bool schedule_is_set() const { return schedule_is_set_; }
  /// The user's start, which may break the limits.
  [[nodiscard]] const std::optional<Labels>& initial() const { return initial_; }

  /// The same problem with at most that many communities. It must have no constraints yet.
  [[nodiscard]] Problem with_spins(Label spins) const;
  /// The same problem with one spin for each block.
  [[nodiscard]] Problem contracted(const Pieces& blocks) const;

  /// Makes spins into an answer: within the limits, and with no community in pieces that would do
  /// as well apart. Blocks may be too large to meet the limits, and the energy is then infinite.
  [[nodiscard]] State settle(Labels spins, Drive& drive) const;
  [[nodiscard]] Partition partition(const Labels& spins) const;

 private:
  Problem(const Hamiltonian& hamiltonian, const SolveOptions& options);
  void contract(const Pieces& blocks);
  void constrain(const Constraints& constraints);

  SpinSystem system_;
  double offset_;
  double link_weight_;
  double unit_;
  Cooling cooling_;
  unsigned slow_sweeps_;
  bool schedule_is_set_;
  std::optional<Pieces> spin_of_node_;  ///< None while every node is a spin.
  std::optional<Labels> initial_;
};

}  // namespace spinodal
