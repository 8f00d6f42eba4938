// With few spins a visit is the plain heat kernel over all of them. With many, the labels that the
// node has no link to are stood for by two drawn at random, of which its own is one if it is such
// a label. That is still a Gibbs step, on a state extended by the two (as in algorithm 8 of Neal,
// "Markov chain sampling methods for Dirichlet process mixture models", 2000).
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

BoltzmannChain::BoltzmannChain(const SpinSystem& system, Labels spins, Label spin_count)
    : system_(system), spins_(std::move(spins)), totals_(system, spins_, spin_count) {}

void BoltzmannChain::sweep(double temperature, Task& task) {
  task.deadline.abandon_if_passed();
  for (NodeId node = 0; node < system_.size(); ++node) {
    const Label own = spins_[node];
    if (!totals_.may_leave(node, own)) continue;
    list_offers(node, task.random);
    const Offer& chosen = choose(1 / temperature, task.random);
    if (chosen.label == own) continue;
    assert(
        totals_.lowers_energy_by(chosen.gain - std::ranges::find(offers_, own, &Offer::label)->gain,
                                 spins_, node, chosen.label));
    totals_.move(node, own, chosen.label);
    spins_[node] = chosen.label;
  }
}

inline void BoltzmannChain::list_offers(NodeId node, Random& random) {
  const Label own = spins_[node];
  const Label spin_count = totals_.label_count();
  const bool in_full = spin_count <= most_spins_offered_in_full;
  offers_.resize(in_full ? spin_count : system_.degree(node) + 1 + stand_ins);
  std::size_t count = 0;
  if (in_full) {
    for (Label label = 0; label < spin_count; ++label) offers_[count++] = {label, 0, 1};
    system_.for_each_link(
        node, [&](NodeId other, double weight) { totals_.link(spins_[other]) += weight; });
  } else {
    system_.for_each_link(node, [&](NodeId other, double weight) {
      offers_[count] = {spins_[other], 0, 1};
      count += add_link(totals_.link(spins_[other]), weight);
    });
    for (std::size_t draw = 0; draw < stand_ins; ++draw) {
      const Label label =
          draw == 0 && is_untouched(totals_.link(own)) ? own : random.below(spin_count);
      if (is_untouched(totals_.link(label)))
        offers_[count++] = {label, 0, static_cast<double>(spin_count) / stand_ins};
    }
  }
  offers_.resize(count);
  const auto charges = totals_.charges_of(node);
  for (auto& [label, gain, weight] : offers_) {
    const double link = std::exchange(totals_.link(label), untouched<double>);
    gain = label == own ? totals_.gain_of_staying(charges, node, own, link)
                        : totals_.gain_of_joining(charges, label, link);
  }
  if (!totals_.constrained()) return;
  std::erase_if(offers_, [&](const Offer& offer) {
    return offer.label != own &&
           !(totals_.is_vacant(offer.label) ? totals_.may_found(node, own)
                                            : totals_.may_join(node, offer.label));
  });
}

inline const BoltzmannChain::Offer& BoltzmannChain::choose(double beta, Random& random) {
  const double top = std::ranges::max(offers_, {}, &Offer::gain).gain;
  double total = 0;
  for (Offer& offer : offers_) {
    const double exponent = beta * (top - offer.gain);
    if (exponent > 0) offer.weight *= exponent < negligible_exponent ? std::exp(-exponent) : 0;
    total += offer.weight;
  }
  const double mark = random.uniform() * total;
  std::size_t chosen = 0;
  double below = 0;
  for (const Offer& offer : std::span(offers_).first(offers_.size() - 1)) {
    below += offer.weight;
    chosen += static_cast<std::size_t>(below <= mark);
  }
  return offers_[chosen];
}

}  // namespace spinodal
