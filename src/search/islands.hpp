// The restart scheme of all three solvers. An island breeds from its two best states until it
// stalls. It then merges with the last island that stalled after as many merges or, if there is
// none, waits for one while a restart takes its place. A state that has come through r merges thus
// draws on 2^r independent searches.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "model/spin_system.hpp"
#include "search/population.hpp"

namespace spinodal {

using Parents = Population<State, &State::energy>;

class Islands {
 public:
  /// An island's parents, and its offspring in a generation.
  static constexpr std::size_t pair = 2;

  /// One island. A generation that gains less than `least_gain` has stalled.
  Islands(State founder, double least_gain);

  void grow_to(std::size_t count) { active_.resize(std::max(count, active_.size())); }
  /// Best first; none when the island must restart.
  [[nodiscard]] std::span<const State> parents(std::size_t island) const {
    return active_[island].parents.members();
  }
  /// Takes a pair of offspring for each island in turn, or for the first few.
  void advance(std::span<State> offspring);

  /// Whether three restarts in four, and at least 16, have ended on the lowest energy seen.
  [[nodiscard]] bool converged() const {
    return ended_lowest_ >= 16 && 4 * ended_lowest_ >= 3 * ended_;
  }

 private:
  struct Island {
    Parents parents{pair};
    unsigned merges = 0;
    unsigned stalls = 0;
  };

  void advance(Island& island, std::span<State> offspring);

  double least_gain_;
  std::vector<Island> active_{1};
  std::map<unsigned, State> waiting_;  ///< By their merges.
  double lowest_energy_ = State().energy;
  std::size_t ended_ = 0;  ///< Islands that stalled before any merge.
  std::size_t ended_lowest_ = 0;
};

}  // namespace spinodal
