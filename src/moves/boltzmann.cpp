// With few spins a visit is the plain heat bath over all of them. With many, the labels that the
// node has no link to are stood for by two drawn from the prior, of which its own is one if it is
// such a label. That is still a Gibbs step, on a state extended by the two (as in algorithm 8 of
// Neal, "Markov chain sampling methods for Dirichlet process mixture models", 2000).
#include "moves/boltzmann.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>

namespace spinodal {
namespace {

constexpr Label most_spins_offered_in_full = 12;
constexpr std::size_t stand_ins = 2;
/// A factor below exp(-this) is lost in rounding, even if it stands for 2^32 labels.
constexpr double negligible_exponent = 60;

}  // namespace

BoltzmannChain::BoltzmannChain(const SpinSystem& system, Labels spins, Label spin_count,
                               Prior prior)
    : system_(system),
      spins_(std::move(spins)),
      totals_(system, spins_, spin_count),
      counted_(prior == Prior::sizes ? 1 : 0),
      priors_(spin_count, 1) {
  for (const Label spin : spins_) priors_[spin] += counted_;
}

void BoltzmannChain::sweep(double temperature, Task& task) {
  task.deadline.abandon_if_passed();
  for (NodeId node = 0; node < system_.size(); ++node) {
    const Label own = spins_[node];
    if (!totals_.may_leave(node, own)) continue;
    double rest = weigh_offers(node, temperature, task.random);
    rest *= task.random.uniform();
    const Offer* chosen = offers_.data();
    for (const Offer& offer : offers().first(offers_.size() - 1)) {
      rest -= offer.weight;
      chosen += rest >= 0 ? 1 : 0;
    }
    if (chosen->label == own) continue;
    assert(totals_.lowers_energy_by(
        chosen->gain - std::ranges::find(offers_, own, &Offer::label)->gain, spins_, node,
        chosen->label));
    totals_.move(node, own, chosen->label);
    priors_[own] -= counted_;
    priors_[chosen->label] += counted_;
    spins_[node] = chosen->label;
  }
}

inline void BoltzmannChain::list_offers(NodeId node, Random& random) {
  const Label own = spins_[node];
  const Label spin_count = totals_.label_count();
  const bool in_full = spin_count <= most_spins_offered_in_full;
  offers_.resize(in_full ? spin_count : system_.degree(node) + 1 + stand_ins);
  std::size_t count = 0;
  if (in_full) {
    for (Label label = 0; label < spin_count; ++label) offers_[count++] = {label};
    system_.for_each_link(
        node, [&](NodeId other, double weight) { totals_.link(spins_[other]) += weight; });
    return;
  }
  system_.for_each_link(node, [&](NodeId other, double weight) {
    offers_[count] = {spins_[other]};
    count += add_link(totals_.link(spins_[other]), weight);
  });
  // The prior has a ticket for each label, and one for each other node that counts.
  const std::size_t tickets = spin_count + counted_ * (spins_.size() - 1);
  for (std::size_t draw = 0; draw < stand_ins; ++draw) {
    std::size_t pick = draw == 0 && is_untouched(totals_.link(own)) ? own : random.below(tickets);
    if (pick >= spin_count) pick = spins_[(node + 1 + pick - spin_count) % spins_.size()];
    const auto label = static_cast<Label>(pick);
    if (is_untouched(totals_.link(label)))
      offers_[count++] = {label, 0, static_cast<double>(tickets) / stand_ins};
  }
  offers_.resize(count);
}

double BoltzmannChain::weigh_offers(NodeId node, double temperature, Random& random) {
  list_offers(node, random);
  const Label own = spins_[node];
  const auto charges = totals_.charges_of(node);
  for (auto& [label, gain, weight] : offers_) {
    if (weight == 0) weight = priors_[label] - (label == own ? counted_ : 0);
    const double link = std::exchange(totals_.link(label), untouched<double>);
    gain = label == own ? totals_.gain_of_staying(charges, node, own, link)
                        : totals_.gain_of_joining(charges, label, link);
  }
  if (totals_.constrained()) {
    std::erase_if(offers_, [&](const Offer& offer) {
      return offer.label != own &&
             !(totals_.is_vacant(offer.label) ? totals_.may_found(node, own)
                                              : totals_.may_join(node, offer.label));
    });
  }
  const double beta = 1 / temperature;
  const double top = std::ranges::max(offers_, {}, &Offer::gain).gain;
  double total = 0;
  for (Offer& offer : offers_) {
    const double exponent = beta * (top - offer.gain);
    if (exponent > 0) offer.weight *= exponent < negligible_exponent ? std::exp(-exponent) : 0;
    total += offer.weight;
  }
  return total;
}

}  // namespace spinodal
