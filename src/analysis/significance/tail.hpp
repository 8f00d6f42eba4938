#pragma once

#include <cstdint>
#include <span>
#include <tuple>

#include "spinodal/significance.hpp"
#include "tasks/random.hpp"

namespace spinodal {

/// Pairs of nodes that are each linked, independently, at the same odds.
struct PairGroup {
  double pairs = 0;
  double odds = 0;

  bool operator<(const PairGroup& other) const {
    return std::tie(pairs, odds) < std::tie(other.pairs, other.odds);
  }
};

double expected_links(std::span<const PairGroup> groups);

/// The chance of `links` links or more, which must be no more than there are pairs.
LogChance link_tail(std::span<const PairGroup> groups, std::uint64_t links, Random random);

}  // namespace spinodal
