#pragma once

#include <span>
#include <vector>

#include "model/spin_system.hpp"
#include "search/tempering/ladder.hpp"
#include "tasks/task.hpp"

namespace spinodal {

/// Exact chains of the q-state model on a ladder. Once the ladder stands, the states on each rung
/// follow its Boltzmann distribution.
class Replicas {
 public:
  /// The starts are dealt out in turn. Their spins must be below `spin_count`, and within the
  /// limits of the system, which must outlive this.
  Replicas(const SpinSystem& system, Label spin_count, std::span<const State> starts,
           const LadderShape& shape);

  [[nodiscard]] const Ladder& ladder() const { return ladder_; }
  [[nodiscard]] const Labels& on(std::size_t rung) const {
    return spins_[ladder_.replica_on(rung)];
  }

  /// Where the replica on a rung goes in that many sweeps. Rungs may be advanced side by side.
  [[nodiscard]] Labels advanced(std::size_t rung, unsigned sweeps, Task& task) const;
  /// Takes the advanced state of each rung, and offers the swaps.
  void exchange(std::span<State> states, Random& random);

 private:
  const SpinSystem& system_;
  Label spin_count_;
  Ladder ladder_;
  std::vector<Labels> spins_;
};

}  // namespace spinodal
