#include "frontend/results/inner_cheeger.hpp"

#include <algorithm>
#include <format>
#include <ranges>

#include "frontend/results/results.hpp"
#include "frontend/words.hpp"

namespace spinodal {
namespace {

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
    add_bound_columns(table, "inner_cheeger",
                      partitions | std::views::join | std::ranges::to<InnerBounds>());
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
