// The terms of a null model add up to one symmetric bilinear form J on each node's masses. Masses
// add, so the same form serves nodes, blocks of nodes and communities.
#pragma once

#include <algorithm>
#include <cstddef>
#include <ranges>
#include <vector>

namespace spinodal {

/// The fall in H when a lone spin joins a community: its link weight to the community, less what
/// the null model charges. `charges` is J times the spin's masses, and `mass(row)` gives those of
/// the community. Every move of every solver is priced by this function.
template <class Charges, class Mass>
double joining_gain(double link, const Charges& charges, Mass mass) {
  for (std::size_t row = 0; row < std::size(charges); ++row) link -= charges[row] * mass(row);
  return link;
}

struct NullForm {
  /// A row of J has one entry, in the column of the other mass of its term.
  struct Row {
    double factor = 0;
    std::size_t partner = 0;
  };
  std::vector<Row> rows;

  /// The number of masses that a node has.
  [[nodiscard]] std::size_t width() const { return rows.size(); }

  /// Whether it can pay sets of nodes to join, so that they need no link.
  [[nodiscard]] bool attracts() const {
    return std::ranges::any_of(rows, [](Row row) { return row.factor < 0; });
  }
  [[nodiscard]] bool is_zero() const {
    return std::ranges::all_of(rows, [](Row row) { return row.factor == 0; });
  }

  /// J times the masses, as a view.
  [[nodiscard]] auto charges(const double* mass) const {
    return rows | std::views::transform([mass](Row row) { return row.factor * mass[row.partner]; });
  }

  /// The gain of a lone spin that has that link weight to a community.
  [[nodiscard]] double gain(double link, const double* spin, const double* community) const {
    return joining_gain(link, charges(spin), [&](std::size_t row) { return community[row]; });
  }

  /// The weight that the null model expects between two sets of nodes, times the resolution.
  [[nodiscard]] double expected(const double* first, const double* second) const {
    return -gain(-0.0, first, second);
  }
};

}  // namespace spinodal
