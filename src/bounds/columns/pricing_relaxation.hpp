#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <utility>

#include "bounds/columns/pricing_problem.hpp"

namespace spinodal::bounds {

enum class Side : std::uint8_t { out, in, free };

/// Bounds the profit of the communities that hold certain nodes and lack others. A profit is a
/// value less the prices. The bound holds for the most profitable community of all, if it is among
/// them.
class PricingRelaxation {
 public:
  PricingRelaxation() = default;
  /// With every node free. Both must outlive it.
  PricingRelaxation(const PricingProblem& problem, std::span<const double> prices);

  /// Becomes the parent, with a side for each of the parent's free nodes.
  void narrow(const PricingRelaxation& parent, std::span<const Side> sides);
  /// Lowers the bound while that promises to bring it to 0. Returns the steps.
  double tighten();
  /// Decides each free node whose other side would bring the bound to 0. Returns the one to branch
  /// on, if any is left, and puts it on its likelier side.
  std::optional<std::size_t> decide(std::vector<Side>& sides);

  [[nodiscard]] double bound() const { return bound_; }
  [[nodiscard]] bool is_decided() const { return nodes_.empty(); }
  [[nodiscard]] const Community& members() const { return members_; }
  /// Those of its couplings, which are nearly all.
  [[nodiscard]] std::size_t bytes() const {
    return (attractions_.capacity() + repulsions_.capacity()) * sizeof(SharedCoupling);
  }

 private:
  struct FreeNode {
    NodeId id = 0;
    double size = 0;
    double mobility = 0;  ///< Balancing evens out each excess times this.
    double charge = 0;    ///< What the tangent and the loyalties have taken from the excess.
  };

  /// A coupling between free nodes. The bound overstates an attraction by `slack` if only the first
  /// node is a member, and by `other_slack` if only the second is. It overstates a repulsion by
  /// `slack` if both are members, and by `other_slack` if neither is.
  struct SharedCoupling {
    std::uint16_t first = 0;
    std::uint16_t second = 0;
    float first_pull = 0;  ///< How much of each excess a sweep moves.
    float second_pull = 0;
    double slack = 0;
    double other_slack = 0;

    template <bool attracts>
    [[nodiscard]] double overstated(bool first_in, bool second_in) const {
      if ((first_in != second_in) != attracts) return 0;
      return first_in ? slack : other_slack;
    }
  };

  /// The condition that a member adds at least its price to the community.
  struct Loyalty {
    double multiplier = 0;
    double most_multiplier = 0;
    double margin = 0;  ///< The member's weight to the other members, less its price.
  };

  template <bool attracts>
  void narrow_couplings(std::span<const SharedCoupling> all, std::span<const Side> sides,
                        std::vector<SharedCoupling>& kept);
  void narrow_loyalties(std::span<const Loyalty> inherited);
  /// The weights from a loyal member to the free nodes.
  [[nodiscard]] std::span<const double> weights_of(std::size_t loyalty) const;
  template <bool attracts>
  void sweep(std::span<SharedCoupling> couplings);
  [[nodiscard]] double best_tangent();
  void move_loyalties();
  /// Charges the nodes for the present tangent and multipliers, and sums the bound.
  void settle();

  const PricingProblem* problem_ = nullptr;
  std::span<const double> prices_;
  std::vector<FreeNode> nodes_;
  std::vector<double> excesses_;
  std::vector<SharedCoupling> attractions_;
  std::vector<SharedCoupling> repulsions_;
  Community members_;               ///< In the order in which they were decided.
  std::vector<Loyalty> loyalties_;  ///< Of the first members.
  std::vector<double> loyal_weights_;
  long double member_size_ = 0;
  double constant_ = 0;
  double tangent_ = 0;
  double level_ = 0.5;  ///< How far the relaxed community holds a node that has no excess.
  double bound_ = 0;
  double least_bound_ = std::numeric_limits<double>::infinity();  ///< Of its ancestors too.

  // Scratch space, which a level of the tree keeps from one subproblem to the next.
  std::vector<std::uint16_t> places_;
  std::vector<std::pair<double, double>> pairs_;
  std::vector<double> numbers_;
  std::vector<double> slopes_;
};

}  // namespace spinodal::bounds
