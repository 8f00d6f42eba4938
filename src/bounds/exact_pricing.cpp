// Branch and bound over the nodes, with x_i = 1 for a member. Each term of a community's profit has
// a linear bound:
//
//   a coupling c > 0, split as c = s + s':   c x_i x_j <= s x_i + s' x_j
//   a coupling -c < 0, with 0 <= s <= c:    -c x_i x_j <= s (1 - x_i - x_j)
//   the total size K, for any tangent t:      -K^2 / 2 <= t^2 / 2 - t K
//
// Their sum is a constant plus an excess for each member, so no profit exceeds the constant plus
// the positive excesses. The best shares s are a maximum flow (Hammer, Hansen and Simeone 1984).
// Any shares give a true bound, so they are only balanced for a few sweeps, starting from the
// parent's. All terms are whole numbers, rounded up, and so their sums are exact.
#include "bounds/exact_pricing.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <deque>
#include <numeric>

#include "tasks/random.hpp"

namespace spinodal::bounds {
namespace {

constexpr double over_relaxation = 1.5;
/// Sweeps go on while this many more, at the latest rate, would bring the bound to 0.
constexpr double sweep_patience = 8;
constexpr double excess_aversion = 1;
constexpr int most_sweeps = 100;
constexpr double steps_between_pauses = 1e6;

/// To the nearest whole number, for sizes below 2^51. It is much quicker than std::round.
double nearest_whole(double number) {
  constexpr double shift = 0x1.8p52;
  return (number + shift) - shift;
}

enum class Side : std::uint8_t { out, in, free };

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

struct FreeNode {
  NodeId id = 0;
  double size = 0;
  double charge = 0;    ///< At most the tangent times the size. The excess has paid it.
  double coupling = 0;  ///< The absolute weight to other free nodes.
};

/// The communities that hold certain nodes and lack others.
class Subproblem {
 public:
  Subproblem() = default;

  Subproblem(const PricingProblem& problem, std::span<const double> prices) {
    for (NodeId node = 0; node < problem.size(); ++node) {
      const double size = problem.sizes[node];
      nodes_.push_back({.id = node, .size = size});
      // K^2 / 2 charges each node for itself.
      excesses_.push_back(std::ceil(size * size / 2) + 1 - prices[node]);
    }
    const std::vector<double> inertia = inertia_of(problem);
    for (const auto& [first, second, weight] : problem.couplings) {
      const double pull = over_relaxation / (inertia[first] + inertia[second]);
      (weight > 0 ? attractions_ : repulsions_)
          .emplace_back(first, second, pull * inertia[second], pull * inertia[first],
                        std::abs(weight), 0);
      if (weight > 0) excesses_[first] += weight;
    }
    // Neighbours in the list then seldom wait for one another's results.
    Random random(0);
    random.shuffle(attractions_);
    random.shuffle(repulsions_);
  }

  /// Becomes the parent with some of its free nodes decided.
  void narrow(const Subproblem& parent, std::span<const Side> sides) {
    nodes_.clear();
    excesses_.clear();
    members_ = parent.members_;
    constant_ = parent.constant_;
    member_size_ = parent.member_size_;
    places_.resize(sides.size());
    for (std::size_t place = 0; place < sides.size(); ++place) {
      const FreeNode& node = parent.nodes_[place];
      if (sides[place] == Side::free) {
        places_[place] = static_cast<std::uint16_t>(nodes_.size());
        nodes_.emplace_back(node.id, node.size, node.charge, 0);
        excesses_.push_back(parent.excesses_[place]);
      } else if (sides[place] == Side::in) {
        members_.push_back(node.id);
        constant_ += parent.excesses_[place] + node.charge;
        member_size_ += node.size;
      }
    }
    narrow_couplings<true>(parent.attractions_, sides, attractions_);
    narrow_couplings<false>(parent.repulsions_, sides, repulsions_);
  }

  /// Lowers the bound while that promises to bring it to 0. Returns the steps.
  double tighten() {
    int sweeps = 0;
    for (double before = bound_ = move_tangent(); bound_ > 0 && sweeps < most_sweeps;) {
      for (int repeat = 0; repeat < 2; ++repeat, ++sweeps) {
        sweep<true>(attractions_);
        sweep<false>(repulsions_);
      }
      bound_ = move_tangent();
      if ((std::exchange(before, bound_) - bound_) * sweep_patience < bound_) break;
    }
    return (3 + sweeps) * (1.5 * static_cast<double>(attractions_.size() + repulsions_.size()) +
                           6 * static_cast<double>(nodes_.size()) + 30);
  }

  /// Decides each node whose other side would bring the bound to 0, and returns the one to branch
  /// on, which it puts on its likelier side. Empty if none is left.
  std::optional<std::size_t> decide(std::vector<Side>& sides) const {
    sides.resize(nodes_.size());
    std::optional<std::size_t> chosen;
    double best = std::numeric_limits<double>::lowest();
    const auto likelier = [&](std::size_t place) {
      return excesses_[place] > 0 ? Side::in : Side::out;
    };
    for (std::size_t place = 0; place < nodes_.size(); ++place) {
      const double excess = std::abs(excesses_[place]);
      sides[place] = excess >= bound_ ? likelier(place) : Side::free;
      const double score = nodes_[place].coupling - excess_aversion * excess;
      if (sides[place] != Side::free || score <= best) continue;
      best = score;
      chosen = place;
    }
    if (chosen) sides[*chosen] = likelier(*chosen);
    return chosen;
  }

  [[nodiscard]] double bound() const { return bound_; }
  [[nodiscard]] bool is_decided() const { return nodes_.empty(); }
  [[nodiscard]] const Community& members() const { return members_; }

 private:
  /// Balancing evens out the excesses over these. In proportion to the sizes, the same shares suit
  /// every tangent; but a node with no size must take part too.
  static std::vector<double> inertia_of(const PricingProblem& problem) {
    const double size = std::reduce(problem.sizes.begin(), problem.sizes.end());
    const double strength = std::reduce(problem.strengths.begin(), problem.strengths.end());
    std::vector<double> inertia(problem.size());
    for (NodeId node = 0; node < problem.size(); ++node) {
      inertia[node] = std::max((problem.strengths[node] + 1) / (strength + 1) / 4,
                               size > 0 ? problem.sizes[node] / size : 0);
    }
    return inertia;
  }

  template <bool attracts>
  void narrow_couplings(std::span<const SharedCoupling> all, std::span<const Side> sides,
                        std::vector<SharedCoupling>& kept) {
    kept.clear();
    for (SharedCoupling coupling : all) {
      const Side first = sides[coupling.first];
      const Side second = sides[coupling.second];
      if (first == Side::free && second == Side::free) {
        coupling.first = places_[coupling.first];
        coupling.second = places_[coupling.second];
        nodes_[coupling.first].coupling += coupling.slack + coupling.other_slack;
        nodes_[coupling.second].coupling += coupling.slack + coupling.other_slack;
        kept.push_back(coupling);
        continue;
      }
      const double without = coupling.overstated<attracts>(first == Side::in, second == Side::in);
      constant_ -= without;
      if (first != Side::free && second != Side::free) continue;
      excesses_[places_[first == Side::free ? coupling.first : coupling.second]] +=
          without - coupling.overstated<attracts>(first != Side::out, second != Side::out);
    }
  }

  template <bool attracts>
  void sweep(std::span<SharedCoupling> couplings) {
    constexpr double sign = attracts ? -1 : 1;
    double total = 0;
    for (SharedCoupling& coupling : couplings) {
      const double first = excesses_[coupling.first];
      const double second = excesses_[coupling.second];
      const double wanted =
          nearest_whole(first * coupling.first_pull + sign * second * coupling.second_pull);
      const double moved = std::min(std::max(wanted, -coupling.other_slack), coupling.slack);
      coupling.slack -= moved;
      coupling.other_slack += moved;
      excesses_[coupling.first] = first - moved;
      excesses_[coupling.second] = second - sign * moved;
      total += moved;
    }
    if (!attracts) constant_ += total;
  }

  /// The best tangent is the total size of the members and of the nodes whose excess it leaves
  /// positive. It is found as a weighted median is.
  double best_tangent() {
    thresholds_.clear();
    auto size = static_cast<double>(member_size_);
    for (std::size_t place = 0; place < nodes_.size(); ++place) {
      const FreeNode& node = nodes_[place];
      const double gross = excesses_[place] + node.charge;
      if (node.size > 0 && gross > size * node.size) {
        thresholds_.emplace_back(gross / node.size, node.size);
      }
    }
    double at_least = 0;
    for (std::span rest(thresholds_); !rest.empty();) {
      std::swap(rest[rest.size() / 2], rest.back());
      const auto [pivot, own_size] = rest.back();
      std::size_t above = 0;
      double size_above = 0;
      for (auto& entry : rest.first(rest.size() - 1)) {
        const bool is_above = entry.first > pivot;
        size_above += entry.second * is_above;
        std::swap(entry, rest[above]);
        above += is_above;
      }
      if (size + size_above + own_size >= pivot) {
        at_least = pivot;
        rest = rest.first(above);
      } else {
        size += size_above + own_size;
        rest = rest.subspan(above, rest.size() - 1 - above);
      }
    }
    return std::max(size, at_least);
  }

  /// Returns the bound.
  double move_tangent() {
    const double tangent = best_tangent();
    double total =
        constant_ + nearest_whole(static_cast<double>(tangent * (tangent / 2 - member_size_))) + 2;
    for (std::size_t place = 0; place < nodes_.size(); ++place) {
      FreeNode& node = nodes_[place];
      const double charge = nearest_whole(tangent * node.size) - 1;
      excesses_[place] += std::exchange(node.charge, charge) - charge;
      total += std::max(excesses_[place], 0.0);
    }
    return total;
  }

  std::vector<FreeNode> nodes_;
  std::vector<double> excesses_;
  std::vector<SharedCoupling> attractions_;
  std::vector<SharedCoupling> repulsions_;
  Community members_;
  long double member_size_ = 0;
  double constant_ = 0;
  double bound_ = 0;
  std::vector<std::uint16_t> places_;
  std::vector<std::pair<double, double>> thresholds_;
};

/// Searches in depth, and keeps its memory from one subproblem to the next.
class PricingTree {
 public:
  void start(const Subproblem& parent, std::span<const Side> sides) {
    depth_ = 0;
    descend(parent, sides);
  }

  [[nodiscard]] bool finished() const { return depth_ == 0; }

  /// Visits one subproblem. Returns its members if they are all decided and may have a profit.
  std::optional<Community> advance() {
    Level& level = levels_[depth_ - 1];
    if (level.problem.is_decided()) {
      depth_ = 0;
      return level.problem.members();
    }
    if (level.children == 0) {
      --depth_;
      return std::nullopt;
    }
    if (--level.children == 0 && level.chosen) {
      Side& side = level.sides[*level.chosen];
      side = side == Side::in ? Side::out : Side::in;
    }
    descend(level.problem, level.sides);
    return std::nullopt;
  }

  double steps = 0;

 private:
  struct Level {
    Subproblem problem;
    std::vector<Side> sides;
    std::optional<std::size_t> chosen;
    int children = 0;  ///< Still to visit.
  };

  void descend(const Subproblem& parent, std::span<const Side> sides) {
    if (depth_ == levels_.size()) levels_.emplace_back();
    Level& level = levels_[depth_];
    level.problem.narrow(parent, sides);
    steps += level.problem.tighten();
    if (level.problem.bound() <= 0) return;
    level.chosen = level.problem.decide(level.sides);
    level.children = level.chosen ? 2 : 1;
    ++depth_;
  }

  std::deque<Level> levels_;
  std::size_t depth_ = 0;
};

}  // namespace

ExactPricing::ExactPricing(const PricingProblem& problem)
    : problem_(problem), order_(singletons(problem.size())) {
  std::ranges::stable_sort(order_, std::greater(),
                           [&](NodeId node) { return problem.strengths[node]; });
}

// There is a tree for each node, over the communities in which it is the first in the order.
Steps ExactPricing::search(std::span<const double> prices, std::vector<Community>& found) {
  const Subproblem whole(problem_, prices);
  PricingTree tree;
  std::vector<Side> sides(problem_.size());
  NodeId turn = 0;
  for (; turn < problem_.size() && found.empty(); ++turn) {
    const NodeId root = (resume_at_ + turn) % problem_.size();
    for (NodeId place = 0; place < problem_.size(); ++place) {
      sides[order_[place]] = place < root ? Side::out : place == root ? Side::in : Side::free;
    }
    for (tree.start(whole, sides); !tree.finished();) {
      if (auto community = tree.advance()) {
        std::ranges::sort(*community);
        found.push_back(std::move(*community));
        resume_at_ = root;
      }
      if (tree.steps > steps_between_pauses) co_yield std::exchange(tree.steps, 0.0);
    }
  }
  co_yield tree.steps;
}

}  // namespace spinodal::bounds
