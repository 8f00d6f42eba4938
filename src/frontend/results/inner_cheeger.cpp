#include "frontend/results/inner_cheeger.hpp"

#include <algorithm>
#include <format>

#include "frontend/results/results.hpp"
#include "frontend/words.hpp"

namespace spinodal {
namespace {

/// Lone nodes have no constant and are left out. A missing lower bound counts as 0.
InnerCheeger weakest_community(const InnerBounds& communities) {
  InnerCheeger weakest;
  for (const InnerCheeger& community : communities) {
    if (!community.upper) continue;
    const double lower = community.lower.value_or(0);
    weakest = {std::min(weakest.lower.value_or(lower), lower),
               std::min(weakest.upper.value_or(*community.upper), *community.upper)};
  }
  return weakest;
}

InnerCheeger mean_community(const InnerBounds& communities) {
  double lower = 0;
  double upper = 0;
  double count = 0;
  for (const InnerCheeger& community : communities) {
    lower += community.lower.value_or(0);
    upper += community.upper.value_or(0);
    count += community.upper ? 1 : 0;
  }
  return count > 0 ? InnerCheeger{lower / count, upper / count} : InnerCheeger{};
}

void add_bound_columns(Table& table, const std::string& name, const InnerBounds& rows) {
  table.add(name + "_lower", cells(rows, &InnerCheeger::lower))
      .add(name + "_upper", cells(rows, &InnerCheeger::upper));
}

Json bounds_summary(const InnerCheeger& bounds) {
  return Json().set("lower", bounds.lower).set("upper", bounds.upper);
}

}  // namespace

void add_inner_cheeger_columns(Table& table, std::span<const InnerBounds> partitions,
                               bool per_community) {
  if (per_community) {
    InnerBounds rows;
    for (const InnerBounds& bounds : partitions)
      rows.insert(rows.end(), bounds.begin(), bounds.end());
    add_bound_columns(table, "inner_cheeger", rows);
    return;
  }
  InnerBounds rows(partitions.size());
  std::ranges::transform(partitions, rows.begin(), weakest_community);
  add_bound_columns(table, "inner_cheeger_min", rows);
  std::ranges::transform(partitions, rows.begin(), mean_community);
  add_bound_columns(table, "inner_cheeger_mean", rows);
}

Json inner_cheeger_summary(const InnerBounds& communities) {
  return Json()
      .set("min", bounds_summary(weakest_community(communities)))
      .set("mean", bounds_summary(mean_community(communities)));
}

std::string inner_cheeger_text(const InnerBounds& communities) {
  const InnerCheeger weakest = weakest_community(communities);
  if (!weakest.upper) return "no community has an inner Cheeger constant, as each is one node";
  return std::format("the weakest community's inner Cheeger constant is from {} to {}",
                     decimals(weakest.lower), decimals(weakest.upper));
}

}  // namespace spinodal
