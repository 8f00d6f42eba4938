// With few spins a visit is the plain heat bath over all of them. With many, the labels that the
// node has no link to are stood for by two drawn at random, of which its own is one if it is such
// a label. That is still a Gibbs step, on a state extended by the two (as in algorithm 8 of Neal,
// "Markov chain sampling methods for Dirichlet process mixture models", 2000).
#include "moves/boltzmann.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <limits>

namespace spinodal {
namespace {

constexpr Label most_spins_offered_in_full = 12;
constexpr std::size_t stand_ins = 2;
/// A factor below exp(-this) is lost in rounding, even if it stands for 2^32 labels.
constexpr double negligible_exponent = 60;

}  // namespace

BoltzmannChain::BoltzmannChain(const SpinSystem& system, Labels spins, Label spin_count)
    : system_(system),
      spins_(std::move(spins)),
      spin_count_(spin_count),
      masses_(spin_count * system.coupling().width, 0.0),
      loads_(system.constrained() ? spin_count : 0, Load{}),
      offers_(spin_count + stand_ins),
      places_(spin_count, no_label) {
  assert(label_bound(spins_) <= spin_count);
  for (NodeId node = 0; node < system.size(); ++node) shift(node, spins_[node], 1);
}

void BoltzmannChain::sweep(double temperature, Drive& drive) {
  drive.deadline.abandon_if_passed();
  const double beta = 1 / temperature;
  for (NodeId node = 0; node < system_.size(); ++node) {
    Label& spin = spins_[node];
    if (system_.constrained() &&
        !system_.limits().may_leave(system_.loads()[node], loads_[spin], occupied_)) {
      continue;
    }
    shift(node, spin, -1);
    list_offers(node, drive.random);
    if (system_.constrained()) drop_forbidden_offers(node);
    spin = choose(node, beta, drive.random);
    shift(node, spin, 1);
  }
}

inline void BoltzmannChain::shift(NodeId node, Label label, int sign) {
  const std::size_t width = system_.coupling().width;
  for (std::size_t row = 0; row < width; ++row) {
    masses_[label * width + row] += sign * system_.mass(node)[row];
  }
  if (!system_.constrained()) return;
  Load& load = loads_[label];
  occupied_ += load.size == 0 ? 1 : 0;
  load = sign > 0 ? load + system_.loads()[node] : load - system_.loads()[node];
  occupied_ -= load.size == 0 ? 1 : 0;
}

/// Leaves each offer's link weight as its gain.
inline void BoltzmannChain::list_offers(NodeId node, Random& random) {
  Offer* const offers = offers_.data();
  if (spin_count_ <= most_spins_offered_in_full) {
    for (Label label = 0; label < spin_count_; ++label) offers[label] = {label, 0, 1};
    system_.links().for_each_link(
        node, [&](NodeId other, double weight) { offers[spins_[other]].gain += weight; });
    offer_count_ = spin_count_;
    return;
  }
  Label linked = 0;
  system_.links().for_each_link(node, [&](NodeId other, double weight) {
    Label& place = places_[spins_[other]];
    if (place == no_label) offers[place = linked++] = {spins_[other], 0, 1};
    offers[place].gain += weight;
  });
  offer_count_ = linked;
  for (std::size_t draw = 0; draw < stand_ins; ++draw) {
    const bool own = draw == 0 && places_[spins_[node]] == no_label;
    const Label label = own ? spins_[node] : random.below(spin_count_);
    if (places_[label] != no_label) continue;
    offers[offer_count_++] = {label, 0, static_cast<double>(spin_count_) / stand_ins};
  }
  for (Label place = 0; place < linked; ++place) places_[offers[place].label] = no_label;
}

void BoltzmannChain::drop_forbidden_offers(NodeId node) {
  const Load& load = system_.loads()[node];
  const std::span offers(offers_.data(), offer_count_);
  const auto end = std::remove_if(offers.begin(), offers.end(), [&](const Offer& offer) {
    const Load& community = loads_[offer.label];
    return community.size == 0 ? !system_.limits().may_found(load, occupied_)
                               : !system_.limits().may_join(load, community);
  });
  offer_count_ = static_cast<std::size_t>(end - offers.begin());
}

inline Label BoltzmannChain::choose(NodeId node, double beta, Random& random) {
  assert(offer_count_ > 0);
  const Coupling& coupling = system_.coupling();
  const std::span offers(offers_.data(), offer_count_);
  double top = std::numeric_limits<double>::lowest();
  for (Offer& offer : offers) {
    offer.gain -= coupling.expected(system_.mass(node), &masses_[offer.label * coupling.width]);
    top = std::max(top, offer.gain);
  }
  double total = 0;
  for (Offer& offer : offers) {
    const double exponent = beta * (top - offer.gain);
    if (exponent > 0) offer.weight *= exponent < negligible_exponent ? std::exp(-exponent) : 0;
    total += offer.weight;
  }
  const double mark = random.uniform() * total;
  std::size_t chosen = 0;
  double below = 0;
  for (const Offer& offer : offers.first(offers.size() - 1)) {
    below += offer.weight;
    chosen += static_cast<std::size_t>(below <= mark);
  }
  return offers[chosen].label;
}

}  // namespace spinodal
