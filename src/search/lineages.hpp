// A lineage breeds from its two best states until it stalls. It then marries the last lineage that
// stalled at the same rank and goes on a rank higher, or, if there is none, waits for one while a
// new lineage takes its place. A state of rank r thus draws on 2^r independent searches.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "search/state.hpp"

namespace spinodal {

class Lineages {
 public:
  /// Children of one lineage in a generation.
  static constexpr std::size_t brood = 2;

  /// A generation that gains less than `least_gain` has stalled.
  Lineages(State founder, double least_gain);

  /// The number of children in the next generation. It grows with the work done, which lets a long
  /// search use more cores.
  std::size_t plan_generation(std::uint64_t work);
  /// Best first; none when the child starts a lineage.
  [[nodiscard]] std::span<const State> parents_of(std::size_t child) const {
    return active_[child / brood].parents;
  }
  void advance(std::span<State> children);

  /// Whether most new lineages, and many, have ended on the lowest energy seen.
  [[nodiscard]] bool agree() const;

 private:
  struct Lineage {
    std::vector<State> parents{};
    unsigned rank = 0;
    unsigned stalls = 0;

    void adopt(std::span<State> children);
  };

  void marry_or_wait(Lineage& lineage);

  double least_gain_;
  std::vector<Lineage> active_;
  std::map<unsigned, State> waiting_;

  double lowest_energy_ = State().energy;
  std::size_t ended_ = 0;  ///< Lineages of rank 0.
  std::size_t ended_lowest_ = 0;
};

}  // namespace spinodal
