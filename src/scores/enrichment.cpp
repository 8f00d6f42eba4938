// The commonest value of an attribute in each community, and Fisher's one-sided exact test of it.
#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <tuple>

#include "scores/checked_labels.hpp"
#include "scores/log_factorial.hpp"
#include "spinodal/explain.hpp"

namespace spinodal {
namespace {

/// How many of `marked` nodes are among `drawn` that are taken at random from `nodes`. Boost's
/// distribution factorises `nodes`! for every call, which is too slow for many communities.
struct Hypergeometric {
  double nodes;
  double marked;
  double drawn;

  [[nodiscard]] double at_least(double hits) const {
    if (hits <= std::max(0.0, marked + drawn - nodes)) return 1;
    if (hits * nodes >= marked * drawn) return falling_tail(hits);
    return 1 - Hypergeometric{nodes, nodes - marked, drawn}.falling_tail(drawn - hits + 1);
  }

  /// From the mean on, the terms fall, and the sum can stop when they are lost in rounding.
  [[nodiscard]] double falling_tail(double hits) const {
    const double log_first = ln_binomial(marked, hits) + ln_binomial(nodes - marked, drawn - hits) -
                             ln_binomial(nodes, drawn);
    double sum = 0;
    for (double term = 1; term > std::numeric_limits<double>::epsilon(); ++hits) {
      sum += term;
      term *= (marked - hits) * (drawn - hits) / ((hits + 1) * (nodes - marked - drawn + hits + 1));
    }
    return std::min(1.0, std::exp(log_first + std::log(sum)));
  }
};

/// How many nodes have each value.
std::vector<NodeId> value_totals(const Partition& values) {
  std::vector<NodeId> totals;
  for (const Label value : values) {
    if (value == no_label) continue;
    if (value >= values.size()) throw UsageError("values must be below the number of nodes");
    if (value >= totals.size()) totals.resize(std::size_t{value} + 1);
    ++totals[value];
  }
  return totals;
}

}  // namespace

std::vector<std::optional<DominantValue>> dominant_values(const Partition& partition,
                                                          const Partition& values) {
  const Members members(partition, checked_label_bound(partition, values.size()));
  const std::vector<NodeId> totals = value_totals(values);
  const double nodes = std::reduce(totals.begin(), totals.end());
  std::vector<std::optional<DominantValue>> found(members.label_count());
  std::vector<NodeId> counts(totals.size());
  const auto rank = [&](Label value) { return std::tuple(~counts[value], totals[value], value); };
  std::vector<Label> held;
  for (Label label = 0; label < found.size(); ++label) {
    held.clear();
    for (const NodeId node : members.of(label)) {
      if (values[node] != no_label) held.push_back(values[node]);
    }
    if (held.empty()) continue;
    for (const Label value : held) ++counts[value];
    const Label best = std::ranges::min(held, {}, rank);
    const Hypergeometric chance{nodes, static_cast<double>(totals[best]),
                                static_cast<double>(held.size())};
    const double share = counts[best] / chance.drawn;
    found[label] = {best, counts[best], share, share * nodes / chance.marked,
                    chance.at_least(counts[best])};
    for (const Label value : held) counts[value] = 0;
  }
  const auto present = [](const auto& items) {
    return static_cast<double>(
        std::ranges::count_if(items, [](const auto& item) { return static_cast<bool>(item); }));
  };
  const double tests = present(found) * present(totals);
  for (std::optional<DominantValue>& dominant : found) {
    if (dominant) dominant->p_adjusted = std::min(1.0, dominant->p * tests);
  }
  return found;
}

}  // namespace spinodal
