// With x_i = 1 for a member, each term of a community's profit has a linear bound:
//
//   a coupling c > 0, split as c = s + s':   c x_i x_j <= s x_i + s' x_j
//   a coupling -c < 0, with 0 <= s <= c:    -c x_i x_j <= s (1 - x_i - x_j)
//   the total size K, for any tangent t:      -K^2 / 2 <= t^2 / 2 - t K
//
// The most profitable community cannot gain by dropping a member i, so its loyalty, the sum of
// w_ij x_j less i's price, is not negative. Any positive multiple of that may be added too. Without
// it the bound is that of a community which holds a little of every node, and is far weaker.
//
// The sum is a constant plus an excess for each member, so no profit exceeds the constant plus the
// positive excesses. The best shares s are a maximum flow (Hammer, Hansen and Simeone 1984). But
// any shares, tangent and multipliers give a true bound, so they are only improved for a few sweeps
// from the parent's. All terms are whole numbers, rounded up, and so their sums are exact.
#include "bounds/columns/pricing_relaxation.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "tasks/random.hpp"

namespace spinodal::bounds {
namespace {

constexpr double over_relaxation = 1.5;
/// Sweeps go on while this many more, at the latest rate, would bring the bound to 0.
constexpr double sweep_patience = 6;
constexpr int most_sweeps = 100;
/// In choosing a node to branch on, its excess counts this many times against it.
constexpr double excess_aversion = 2;
constexpr std::size_t most_loyalties = 12;
/// The most that a loyalty may add to the excesses, which keeps their sums exact.
constexpr double most_loyal_weight = 0x1p46;
/// Multipliers are moved on a smoothed bound. It rounds off kinks by about this many times the
/// bound.
constexpr double smoothing = 6;
/// In Newton steps.
constexpr double loyalty_step = 1.5;
constexpr int sweeps_per_narrowing = 3;
constexpr double sweep_steps_per_coupling = 2.5;
constexpr double sweep_steps_per_node = 15;

/// To the nearest whole number, for sizes below 2^51. It is much quicker than std::round.
double nearest_whole(double number) {
  constexpr double shift = 0x1.8p52;
  return (number + shift) - shift;
}

double dot(std::span<const double> first, std::span<const double> second) {
  return std::transform_reduce(first.begin(), first.end(), second.begin(), 0.0);
}

}  // namespace

PricingRelaxation::PricingRelaxation(const PricingProblem& problem, std::span<const double> prices)
    : problem_(&problem), prices_(prices) {
  const double total_size = std::reduce(problem.sizes.begin(), problem.sizes.end());
  const double total_strength = std::reduce(problem.strengths.begin(), problem.strengths.end());
  for (NodeId node = 0; node < problem.size(); ++node) {
    const double size = problem.sizes[node];
    // With mobilities inverse to the sizes, the same shares suit every tangent. But a node with no
    // size must take part too.
    const double inertia = std::max((problem.strengths[node] + 1) / (total_strength + 1) / 2,
                                    total_size > 0 ? size / total_size : 0);
    nodes_.push_back({.id = node, .size = size, .mobility = 1 / inertia});
    // K^2 / 2 charges each node for itself.
    excesses_.push_back(std::ceil(size * size / 2) + 1 - prices[node]);
  }
  for (const auto& [first, second, weight] : problem.couplings) {
    const double pull = over_relaxation / (nodes_[first].mobility + nodes_[second].mobility);
    (weight > 0 ? attractions_ : repulsions_)
        .emplace_back(first, second, pull * nodes_[first].mobility, pull * nodes_[second].mobility,
                      std::abs(weight), 0);
    if (weight > 0) excesses_[first] += weight;
  }
  // Neighbours in the list then seldom wait for one another's results.
  Random random(0);
  random.shuffle(attractions_);
  random.shuffle(repulsions_);
}

void PricingRelaxation::narrow(const PricingRelaxation& parent, std::span<const Side> sides) {
  problem_ = parent.problem_;
  prices_ = parent.prices_;
  members_ = parent.members_;
  constant_ = parent.constant_;
  member_size_ = parent.member_size_;
  level_ = parent.level_;
  least_bound_ = parent.least_bound_;
  tangent_ = parent.tangent_;
  nodes_.clear();
  excesses_.clear();
  places_.resize(sides.size());
  for (std::size_t place = 0; place < sides.size(); ++place) {
    const FreeNode& node = parent.nodes_[place];
    if (sides[place] == Side::free) {
      places_[place] = static_cast<std::uint16_t>(nodes_.size());
      nodes_.push_back(node);
      excesses_.push_back(parent.excesses_[place]);
    } else if (sides[place] == Side::in) {
      members_.push_back(node.id);
      constant_ += parent.excesses_[place] + node.charge;
      member_size_ += node.size;
    }
  }
  narrow_couplings<true>(parent.attractions_, sides, attractions_);
  narrow_couplings<false>(parent.repulsions_, sides, repulsions_);
  narrow_loyalties(parent.loyalties_);
}

template <bool attracts>
void PricingRelaxation::narrow_couplings(std::span<const SharedCoupling> all,
                                         std::span<const Side> sides,
                                         std::vector<SharedCoupling>& kept) {
  kept.resize(all.size());
  SharedCoupling* next = kept.data();
  for (const SharedCoupling& coupling : all) {
    const Side first = sides[coupling.first];
    const Side second = sides[coupling.second];
    if (first == Side::free && second == Side::free) {
      *next = coupling;
      next->first = places_[coupling.first];
      next++->second = places_[coupling.second];
      continue;
    }
    const double without = coupling.overstated<attracts>(first == Side::in, second == Side::in);
    constant_ -= without;
    if (first != Side::free && second != Side::free) continue;
    excesses_[places_[first == Side::free ? coupling.first : coupling.second]] +=
        without - coupling.overstated<attracts>(first != Side::out, second != Side::out);
  }
  kept.resize(static_cast<std::size_t>(next - kept.data()));
}

void PricingRelaxation::narrow_loyalties(std::span<const Loyalty> inherited) {
  loyalties_.assign_range(inherited);
  loyalties_.resize(std::min(members_.size(), most_loyalties));
  loyal_weights_.resize(loyalties_.size() * nodes_.size());
  // No weight is off by a whole unit, however it is summed, so this keeps each condition true.
  const double rounding = 4.0 * problem_->size();
  double* next = loyal_weights_.data();
  for (std::size_t place = 0; place < loyalties_.size(); ++place) {
    const std::span<const double> row = problem_->weights.row(members_[place]);
    Loyalty& loyalty = loyalties_[place];
    loyalty.margin = rounding - prices_[members_[place]];
    for (const NodeId member : members_) loyalty.margin += row[member];
    for (const FreeNode& node : nodes_) *next++ = row[node.id];
    if (place < inherited.size()) continue;
    loyalty.most_multiplier =
        most_loyal_weight / std::transform_reduce(row.begin(), row.end(),
                                                  prices_[members_[place]] + rounding, std::plus(),
                                                  [](double weight) { return std::abs(weight); });
  }
}

std::span<const double> PricingRelaxation::weights_of(std::size_t loyalty) const {
  return std::span(loyal_weights_).subspan(loyalty * nodes_.size(), nodes_.size());
}

double PricingRelaxation::tighten() {
  int sweeps = 0;
  tangent_ = best_tangent();
  settle();
  while (bound_ > 0 && sweeps < most_sweeps) {
    const double before = bound_;
    move_loyalties();
    if (bound_ <= 0) break;
    for (int repeat = 0; repeat < 2; ++repeat, ++sweeps) {
      sweep<true>(attractions_);
      sweep<false>(repulsions_);
    }
    tangent_ = best_tangent();
    settle();
    if ((before - bound_) * sweep_patience < bound_) break;
  }
  const auto couplings = static_cast<double>(attractions_.size() + repulsions_.size());
  return (sweeps_per_narrowing + sweeps) *
         (sweep_steps_per_coupling * couplings +
          sweep_steps_per_node * static_cast<double>(nodes_.size() + 1));
}

template <bool attracts>
void PricingRelaxation::sweep(std::span<SharedCoupling> couplings) {
  constexpr double sign = attracts ? -1 : 1;
  double* const excesses = excesses_.data();
  double total = 0;
  for (SharedCoupling& coupling : couplings) {
    const double first = excesses[coupling.first];
    const double second = excesses[coupling.second];
    const double wanted =
        nearest_whole(first * coupling.first_pull + sign * second * coupling.second_pull);
    const double moved = std::min(std::max(wanted, -coupling.other_slack), coupling.slack);
    coupling.slack -= moved;
    coupling.other_slack += moved;
    excesses[coupling.first] = first - moved;
    excesses[coupling.second] = second - sign * moved;
    total += moved;
  }
  if (!attracts) constant_ += total;
}

// It is the total size of the members and of the nodes whose excess it leaves positive, and is
// found as a weighted median is.
double PricingRelaxation::best_tangent() {
  pairs_.clear();
  auto size = static_cast<double>(member_size_);
  for (std::size_t place = 0; place < nodes_.size(); ++place) {
    const FreeNode& node = nodes_[place];
    if (node.size == 0) continue;
    const double break_even = tangent_ + excesses_[place] / node.size;
    if (break_even > size) pairs_.emplace_back(break_even, node.size);
  }
  double at_least = 0;
  for (std::span rest(pairs_); !rest.empty();) {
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

// Smoothed, the bound holds each node to a degree that rises with its excess. A multiplier takes a
// Newton step towards the point at which those degrees just meet its condition.
void PricingRelaxation::move_loyalties() {
  std::vector<double>& held = numbers_;
  held.resize(nodes_.size());
  slopes_.resize(nodes_.size());
  const double sharpness = 1 / (smoothing * least_bound_);
  double size = static_cast<double>(member_size_);
  double free_size = 0;
  for (std::size_t place = 0; place < nodes_.size(); ++place) {
    const FreeNode& node = nodes_[place];
    slopes_[place] = sharpness * node.mobility;
    const double degree = level_ + slopes_[place] * excesses_[place];
    held[place] = std::min(std::max(degree, 0.0), 1.0);
    size += held[place] * node.size;
    free_size += node.size;
  }
  if (free_size > 0) level_ = std::clamp(level_ + (tangent_ - size) / free_size, 0.0, 1.0);
  for (std::size_t index = 0; index < loyalties_.size(); ++index) {
    Loyalty& loyalty = loyalties_[index];
    const std::span<const double> weights = weights_of(index);
    const double met_by = loyalty.margin + dot(weights, held);
    if (met_by >= 0 && loyalty.multiplier == 0) continue;
    const double stiffness = std::transform_reduce(
        weights.begin(), weights.end(), slopes_.begin(), 1.0 / most_loyal_weight, std::plus(),
        [](double weight, double slope) { return weight * weight * slope; });
    const double moved = std::clamp(loyalty.multiplier - loyalty_step * met_by / stiffness, 0.0,
                                    loyalty.most_multiplier);
    const double change = moved - std::exchange(loyalty.multiplier, moved);
    for (std::size_t place = 0; place < nodes_.size(); ++place) {
      held[place] += change * weights[place] * slopes_[place];
    }
  }
  settle();
}

void PricingRelaxation::settle() {
  std::vector<double>& charges = numbers_;
  charges.resize(nodes_.size());
  for (std::size_t place = 0; place < nodes_.size(); ++place) {
    charges[place] = tangent_ * nodes_[place].size;
  }
  long double constant = tangent_ * (tangent_ / 2 - member_size_);
  for (std::size_t index = 0; index < loyalties_.size(); ++index) {
    const double multiplier = loyalties_[index].multiplier;
    if (multiplier == 0) continue;
    constant += multiplier * loyalties_[index].margin;
    const std::span<const double> weights = weights_of(index);
    for (std::size_t place = 0; place < nodes_.size(); ++place) {
      charges[place] -= multiplier * weights[place];
    }
  }
  double total = constant_ + nearest_whole(static_cast<double>(constant)) + 2;
  for (std::size_t place = 0; place < nodes_.size(); ++place) {
    const double charge = nearest_whole(charges[place]) - 2;
    excesses_[place] += std::exchange(nodes_[place].charge, charge) - charge;
    total += std::max(excesses_[place], 0.0);
  }
  bound_ = total;
  least_bound_ = std::min(least_bound_, total);
}

// Taking a node in lowers the bound by about the slack that this releases.
std::optional<std::size_t> PricingRelaxation::decide(std::vector<Side>& sides) {
  std::vector<double>& released = numbers_;
  released.assign(nodes_.size(), 0.0);
  for (const SharedCoupling& coupling : attractions_) {
    released[coupling.first] += coupling.slack;
    released[coupling.second] += coupling.other_slack;
  }
  for (const SharedCoupling& coupling : repulsions_) {
    released[coupling.first] += coupling.slack;
    released[coupling.second] += coupling.slack;
  }
  sides.resize(nodes_.size());
  std::optional<std::size_t> chosen;
  double best = std::numeric_limits<double>::lowest();
  const auto likelier = [&](std::size_t place) {
    return excesses_[place] > 0 ? Side::in : Side::out;
  };
  for (std::size_t place = 0; place < nodes_.size(); ++place) {
    const double excess = std::abs(excesses_[place]);
    sides[place] = excess >= bound_ ? likelier(place) : Side::free;
    const double score = released[place] - excess_aversion * excess;
    if (sides[place] != Side::free || score <= best) continue;
    best = score;
    chosen = place;
  }
  if (chosen) sides[*chosen] = likelier(*chosen);
  return chosen;
}

}  // namespace spinodal::bounds
