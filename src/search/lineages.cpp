#include "search/lineages.hpp"

#include <algorithm>
#include <iterator>

namespace spinodal {

Lineages::Lineages(State founder, double least_gain) : least_gain_(least_gain) {
  active_.emplace_back().parents.push_back(std::move(founder));
}

std::size_t Lineages::plan_generation(std::uint64_t work) {
  // Any faster, and a search that is stopped would have many young lineages and no old one.
  active_.resize(std::clamp<std::uint64_t>(std::min(work / 8, 8 + work / 1024), 1, 16));
  return brood * active_.size();
}

void Lineages::advance(std::span<State> children) {
  const double rounding = 1e-6 * least_gain_;
  for (std::size_t index = 0; index < children.size() / brood; ++index) {
    Lineage& lineage = active_[index];
    const double before = lineage.parents.empty() ? State().energy : lineage.parents[0].energy;
    lineage.adopt(children.subspan(index * brood, brood));
    const double after = lineage.parents[0].energy;
    if (after < lowest_energy_ - rounding) {
      lowest_energy_ = after;
      ended_lowest_ = 0;
    }
    lineage.stalls = after < before - least_gain_ ? 0 : lineage.stalls + 1;
    if (lineage.stalls <= lineage.rank) continue;
    if (lineage.rank == 0) {
      ++ended_;
      ended_lowest_ += after <= lowest_energy_ + rounding ? 1 : 0;
    }
    marry_or_wait(lineage);
  }
}

bool Lineages::agree() const {
  return ended_lowest_ >= 16 && 4 * ended_lowest_ >= 3 * ended_;
}

void Lineages::Lineage::adopt(std::span<State> children) {
  parents.resize(std::min<std::size_t>(parents.size(), 1));
  // Children go first, so that they win ties and the lineage drifts along plateaus.
  parents.insert(parents.begin(), std::make_move_iterator(children.begin()),
                 std::make_move_iterator(children.end()));
  std::ranges::stable_sort(parents, {}, &State::energy);
  parents.resize(2);
}

void Lineages::marry_or_wait(Lineage& lineage) {
  if (auto partner = waiting_.extract(lineage.rank)) {
    lineage.adopt({&partner.mapped(), 1});
    ++lineage.rank;
    lineage.stalls = 0;
  } else {
    waiting_[lineage.rank] = std::move(lineage.parents[0]);
    lineage = {};
  }
}

}  // namespace spinodal
