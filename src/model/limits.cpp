#include "model/limits.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <string>

#include "spinodal/errors.hpp"

namespace spinodal {
namespace {

[[noreturn]] void nothing_fits(const std::string& reason) {
  throw UsageError("no partition fits: " + reason);
}

std::int64_t positive_limit(std::optional<std::size_t> value, const char* name,
                            std::int64_t otherwise) {
  if (value == 0U) throw UsageError(std::format("{} must be at least 1", name));
  return value ? static_cast<std::int64_t>(std::min<std::size_t>(*value, no_node)) : otherwise;
}

/// One bound on the number of communities, and where it comes from.
struct CountBound {
  std::int64_t count;
  std::string reason;

  bool operator<(const CountBound& other) const { return count < other.count; }
};

struct Census {
  std::int64_t nodes = 0;
  std::int64_t pinned_labels = 0;
  std::int64_t spare_nodes = 0;  ///< Free nodes left once each pinned label has its minimum.
};

Census take_census(std::span<const Load> spins, const Limits& limits) {
  Census census;
  for (const Load& spin : spins) {
    census.nodes += spin.size;
    census.pinned_labels += spin.pins;
    census.spare_nodes +=
        spin.pins == 0 ? 1 : std::min<std::int64_t>(0, spin.size - limits.min_size);
    if (spin.size > limits.max_size) {
      nothing_fits(std::format("{} nodes are pinned to one label, but --max-size is {}", spin.size,
                               limits.max_size));
    }
  }
  if (census.nodes > 0 && census.nodes < limits.min_size) {
    nothing_fits(
        std::format("--min-size is {}, but the graph has {} nodes", limits.min_size, census.nodes));
  }
  if (census.spare_nodes < 0) {
    nothing_fits(std::format("too few nodes are free to bring {} pinned labels up to --min-size {}",
                             census.pinned_labels, limits.min_size));
  }
  return census;
}

}  // namespace

std::int64_t Limits::size_violation(const Load& community) const {
  if (community.size == 0) return 0;
  return std::max({std::int64_t{0}, min_size - community.size, community.size - max_size});
}

std::int64_t Limits::pin_violation(const Load& community) {
  return std::max<std::int64_t>(0, community.pins - 1);
}

std::int64_t Limits::count_violation(std::int64_t count) const {
  return std::max({std::int64_t{0}, min_count - count, count - max_count});
}

bool Limits::hold_for(std::span<const Load> communities) const {
  std::int64_t count = 0;
  for (const Load& community : communities) {
    if (size_violation(community) > 0 || pin_violation(community) > 0) return false;
    count += community.size > 0 ? 1 : 0;
  }
  return count_violation(count) == 0;
}

Limits Limits::loosened(Random& random) const {
  const auto slack = [&](std::int64_t limit, double share) {
    const double drawn = std::pow(random.uniform(), 3) * share * static_cast<double>(limit);
    return random.below(std::int64_t{3}) + static_cast<std::int64_t>(drawn);
  };
  return {std::max<std::int64_t>(1, min_size - slack(min_size, 0.3)),
          max_size + slack(max_size, 0.2), min_count - slack(min_count, 1),
          max_count + slack(max_count, 0.3)};
}

Limits limits_for(const Constraints& constraints, std::span<const Load> spins) {
  Limits limits{positive_limit(constraints.min_size, "--min-size", 1),
                positive_limit(constraints.max_size, "--max-size", no_node)};
  if (limits.min_size > limits.max_size) {
    nothing_fits(
        std::format("--min-size {} is above --max-size {}", limits.min_size, limits.max_size));
  }
  const Census census = take_census(spins, limits);
  const std::int64_t exactly = positive_limit(constraints.communities, "--communities", 0);
  const std::int64_t at_most = positive_limit(constraints.spins, "--spins", no_node);
  const std::int64_t to_hold = (census.nodes + limits.max_size - 1) / limits.max_size;
  const std::int64_t to_fill = census.pinned_labels + census.spare_nodes / limits.min_size;
  const std::string asked = std::format("--communities asks for {}", exactly);

  const CountBound fewest =
      std::max({CountBound{exactly, asked},
                {census.pinned_labels, std::format("the pins use {} labels", census.pinned_labels)},
                {to_hold, std::format("{} nodes need {} communities of at most {}", census.nodes,
                                      to_hold, limits.max_size)}});
  const CountBound most =
      std::min({CountBound{exactly > 0 ? exactly : no_node, asked},
                {at_most, std::format("--spins allows {}", at_most)},
                {to_fill, std::format("{} nodes{} fill at most {} of size {} or more", census.nodes,
                                      census.pinned_labels > 0 ? " with these pins" : "", to_fill,
                                      limits.min_size)}});
  if (fewest.count > most.count) nothing_fits(fewest.reason + ", but " + most.reason);
  limits.min_count = fewest.count;
  limits.max_count = most.count;
  return limits;
}

}  // namespace spinodal
