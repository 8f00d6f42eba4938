#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "tasks/random.hpp"

namespace spinodal {

/// The fittest few candidates of a search, best first. Every search that keeps more than one
/// candidate keeps them here: the solvers' islands, the search for a cut, and a scan.
template <class Member, auto cost>
class Population {
 public:
  explicit Population(std::size_t capacity) : capacity_(capacity) {}

  /// The newcomer wins ties, so that a population drifts along plateaus.
  void admit(Member member) {
    const auto place = std::ranges::lower_bound(members_, member.*cost, {}, cost);
    members_.insert(place, std::move(member));
    keep_best(capacity_);
  }
  void keep_best(std::size_t count) {
    if (members_.size() > count) members_.resize(count);
  }
  Member take(std::size_t place) {
    Member taken = std::move(members_[place]);
    members_.erase(members_.begin() + static_cast<std::ptrdiff_t>(place));
    return taken;
  }

  [[nodiscard]] std::span<const Member> members() const { return members_; }
  [[nodiscard]] bool empty() const { return members_.empty(); }
  [[nodiscard]] const Member& best() const { return members_.front(); }
  /// The best of that many members, drawn at random.
  [[nodiscard]] const Member& select(Random& random, int entrants) const {
    std::size_t place = members_.size();
    while (entrants-- > 0) place = std::min(place, random.below(members_.size()));
    return members_[place];
  }

 private:
  std::size_t capacity_;
  std::vector<Member> members_;
};

}  // namespace spinodal
