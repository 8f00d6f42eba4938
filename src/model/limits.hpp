#pragma once

#include <cstdint>
#include <span>

#include "spinodal/graph.hpp"
#include "spinodal/model.hpp"
#include "tasks/random.hpp"

namespace spinodal {

/// What constraints count in a spin or a community. Loads add, as masses do.
struct Load {
  std::int32_t size = 0;  ///< Nodes of the graph, which has no more than most_nodes.
  std::int32_t pins = 0;  ///< Distinct pinned labels.

  Load operator+(const Load& other) const { return {size + other.size, pins + other.pins}; }
  Load operator-(const Load& other) const { return {size - other.size, pins - other.pins}; }
};

/// The constraints, as the moves see them. A move may leave a broken limit broken, since a search
/// starts from singletons, but it breaks none that holds in the state that it sees.
struct Limits {
  std::int64_t min_size = 1;
  std::int64_t max_size = no_node;
  std::int64_t min_count = 0;
  std::int64_t max_count = no_node;

  bool operator==(const Limits&) const = default;

  [[nodiscard]] bool may_leave(const Load& spin, const Load& community, std::int64_t count) const {
    const std::int64_t rest = community.size - spin.size;
    return rest == 0 ? count > min_count : rest >= min_size || community.size < min_size;
  }
  /// Not an empty community. One sign test, since three branches would be unpredictable.
  [[nodiscard]] bool may_join(const Load& spin, const Load& community) const {
    return ((community.size - 1) | (max_size - spin.size - community.size) |
            (1 - spin.pins - community.pins)) >= 0;
  }
  [[nodiscard]] bool may_found(const Load& spin, std::int64_t count) const {
    return count < max_count && spin.size >= min_size;
  }

  /// How far a community, or their number, is from fitting; 0 when it fits. Sizes count in nodes.
  /// A pin outweighs any count and a count any size, so mending one may cost the next.
  [[nodiscard]] std::int64_t size_violation(const Load& community) const;
  [[nodiscard]] static std::int64_t pin_violation(const Load& community);
  [[nodiscard]] std::int64_t count_violation(std::int64_t count) const;
  [[nodiscard]] bool hold_for(std::span<const Load> communities) const;

  /// Wider by a random amount. A search that passes through wider limits can swap nodes between
  /// full communities, or found one before it dissolves another.
  [[nodiscard]] Limits loosened(Random& random) const;
};

/// Limits for spins with these loads, where each pinned label is one spin and every other node is
/// its own. Every count that they allow has a partition that fits; if there is none, throws a
/// UsageError that says why.
Limits limits_for(const Constraints& constraints, std::span<const Load> spins);

}  // namespace spinodal
