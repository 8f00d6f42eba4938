// Every measure of a cut divides its weight by a function of the masses on its two sides. Masses
// add, so a contracted graph poses the same problem as the graph it came from.
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "graph/labels.hpp"
#include "spinodal/cheeger.hpp"
#include "spinodal/graph.hpp"

namespace spinodal {

using Side = std::uint8_t;
using Sides = std::vector<Side>;

constexpr Side opposite(Side side) {
  return side == 0 ? 1 : 0;
}

struct CutTotals {
  double weight = 0;
  std::array<double, 2> masses{};
  std::array<NodeId, 2> sizes{};

  [[nodiscard]] Side lighter_side() const { return masses[1] <= masses[0] ? 1 : 0; }
  /// The weight for each unit of mass on that side.
  [[nodiscard]] double ratio(Side side) const { return weight / masses[side]; }
};

/// Lower is better. The default is that of a cut with an empty side.
struct CutRank {
  double shortfall = std::numeric_limits<double>::infinity();  ///< Below the least mass.
  double cost = std::numeric_limits<double>::infinity();       ///< The value, plus a penalty.

  auto operator<=>(const CutRank&) const = default;  // NOLINT(modernize-use-nullptr): misfires.
};

struct Cut {
  Sides sides;
  CutTotals totals{};
  CutRank rank{};

  [[nodiscard]] bool feasible() const { return rank.shortfall == 0; }
};

inline void keep_better(Cut& best, Cut other) {
  if (other.rank < best.rank) best = std::move(other);
}

/// The mass of each node: its volume, or else 1.
Buffer<double> cut_masses(const Graph& graph, CutMeasure by);

/// Cheap to copy. The links and masses that it is given must outlive it.
class CutProblem {
 public:
  CutProblem(const Adjacency& links, std::span<const double> masses, CutMeasure by,
             double min_share);

  /// The same problem on blocks. They may be too heavy to meet the share, so there a shortfall
  /// only costs its penalty, and is made up at a finer level.
  [[nodiscard]] CutProblem contracted(const Pieces& blocks) const;
  [[nodiscard]] CutProblem with_share(double min_share) const;

  [[nodiscard]] const Adjacency& links() const { return *links_; }
  [[nodiscard]] NodeId node_count() const { return links_->node_count(); }
  [[nodiscard]] double mass(NodeId node) const { return masses_[node]; }
  [[nodiscard]] double total_mass() const { return total_mass_; }
  [[nodiscard]] double link_weight() const { return link_weight_; }
  [[nodiscard]] double min_share() const { return min_share_; }
  [[nodiscard]] double least_mass() const { return least_mass_; }

  /// What the weight is divided by when the lighter side has this mass.
  [[nodiscard]] double divisor(double lighter) const {
    return by_ == CutMeasure::pairs ? lighter * (total_mass_ - lighter) : lighter;
  }
  [[nodiscard]] double divisor(const CutTotals& totals) const {
    return divisor(std::max(totals.masses[totals.lighter_side()], least_mass_));
  }
  /// The weight that the cut could gain, at the same value, with a unit of mass on its light side.
  [[nodiscard]] double worth_of_mass(const CutTotals& totals) const;

  [[nodiscard]] CutRank rank(const CutTotals& totals) const {
    if (totals.sizes[0] == 0 || totals.sizes[1] == 0) return {};
    const double shortfall = std::max(0.0, least_mass_ - totals.masses[totals.lighter_side()]);
    const double weight = totals.weight + penalty_ * shortfall;
    return {strict_ ? shortfall : 0, weight > 0 ? weight / std::max(divisor(totals), 0.0) : 0};
  }

  /// The cost with its corners, at even sides and at the least mass, rounded over a few nodes. The
  /// best cuts lie in those corners, where any single flip would otherwise be uphill.
  [[nodiscard]] double smooth_cost(const CutTotals& totals) const {
    if (totals.sizes[0] == 0 || totals.sizes[1] == 0) return CutRank().cost;
    const auto rounded = [&](double distance) {
      return distance < corner_ ? distance * distance / (2 * corner_) : distance - corner_ / 2;
    };
    const double lighter = totals.masses[totals.lighter_side()];
    const double shortfall = rounded(std::max(0.0, least_mass_ - lighter));
    const double uneven = total_mass_ / 2 - lighter;
    const double mass = lighter + (uneven - rounded(uneven)) * (2 * lighter / total_mass_);
    return (totals.weight + penalty_ * shortfall) / divisor(std::max(mass, least_mass_));
  }

  /// Adds up afresh, free of the rounding that running totals gather.
  [[nodiscard]] Cut measure(Sides sides) const;

  /// The value below which no cut lies, given the second eigenvalue of L x = λ M x.
  [[nodiscard]] double spectral_bound(double eigenvalue) const {
    return eigenvalue / (by_ == CutMeasure::pairs ? total_mass_ : 2);
  }

 private:
  std::shared_ptr<const void> storage_;  ///< Of a contracted problem's links and masses.
  const Adjacency* links_;
  std::span<const double> masses_;
  CutMeasure by_;
  double min_share_;
  double total_mass_;
  double link_weight_;
  double least_mass_;
  double penalty_;  ///< What a unit of mass adds to a cut when it is taken from anywhere.
  double corner_;
  bool strict_ = true;
};

}  // namespace spinodal
