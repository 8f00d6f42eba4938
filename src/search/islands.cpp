#include "search/islands.hpp"

namespace spinodal {

Islands::Islands(State founder, double least_gain) : least_gain_(least_gain) {
  active_[0].parents.admit(std::move(founder));
}

void Islands::advance(std::span<State> offspring) {
  for (std::size_t index = 0; index < offspring.size() / pair; ++index) {
    advance(active_[index], offspring.subspan(index * pair, pair));
  }
}

void Islands::advance(Island& island, std::span<State> offspring) {
  const double rounding = 1e-6 * least_gain_;
  const double before = island.parents.empty() ? State().energy : island.parents.best().energy;
  // The second parent is there for variety, so it lasts one generation.
  island.parents.keep_best(1);
  for (State& child : offspring) island.parents.admit(std::move(child));
  const double after = island.parents.best().energy;
  if (after < lowest_energy_ - rounding) {
    lowest_energy_ = after;
    ended_lowest_ = 0;
  }
  island.stalls = after < before - least_gain_ ? 0 : island.stalls + 1;
  if (island.stalls <= island.merges) return;
  if (island.merges == 0) {
    ++ended_;
    ended_lowest_ += after <= lowest_energy_ + rounding ? 1 : 0;
  }
  if (auto partner = waiting_.extract(island.merges)) {
    island.parents.keep_best(1);
    island.parents.admit(std::move(partner.mapped()));
    ++island.merges;
    island.stalls = 0;
  } else {
    waiting_[island.merges] = island.parents.take(0);
    island = {};
  }
}

}  // namespace spinodal
