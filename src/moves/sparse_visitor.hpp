// The heat bath on a sparse graph. A visit adds up a spin's link weight to each neighbouring
// community and picks one with its Boltzmann weight, so it costs the spin's degree however many
// communities there are. The pick needs no exp: it is the highest gain plus T times Gumbel noise
// (Maddison, Tarlow and Minka, "A* sampling", 2014). A spin that is held firmly sleeps until enough
// of its neighbours have flipped to dislodge it.
//
// The loops over links avoid branches, since a neighbour's spin cannot be predicted.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <limits>
#include <utility>

#include "model/community_totals.hpp"
#include "moves/kernel.hpp"

namespace spinodal {

/// Where a spin may go. It is fixed at compile time, so that the plain case pays for no other.
enum class Reach {
  neighbours,  ///< To a neighbour's community, or alone.
  refining,    ///< A lone spin joins a neighbour within its community.
  anywhere,    ///< Also to the communities open to all. Links can repel, and limits must hold.
};

enum class SweepMode { hot, cold, sleepless };

/// Quantiles of the Gumbel distribution, shuffled.
using GumbelTable = std::array<float, 2048>;
const GumbelTable& gumbel_noise();

template <std::size_t Width, bool weighted, Reach reach, class Number>
class SparseVisitor : public Kernel {
 protected:
  using Totals = CommunityTotals<Width, Number, reach == Reach::anywhere>;
  using Charges = Totals::Charges;
  static constexpr bool only_attracts = reach == Reach::neighbours;

  SparseVisitor(const SpinSystem& system, Labels start, Label labels, std::span<const Label> within)
      : system_(system), totals_(system, start, labels), within_(within.data()) {
    spins = std::move(start);
    label_count = labels;
  }

  /// No spin may be visited that has more links than were last allowed for.
  void allow_for(std::size_t links) {
    const std::size_t room = links + settings_.open_to_all.size() + 1;
    if (room <= listed_labels_.size()) return;
    listed_labels_ = Labels(2 * room);
    listed_weights_ = Buffer<double>(weighted ? 2 * room : 0);
  }

  /// Returns the node's new spin. Screening first sets its inner links aside, which often shows
  /// that it stays; where few links are inner it is quicker to add them all up at once.
  template <SweepMode mode, bool screens>
  Label visit(NodeId node, Label own) {
    const Charges charges = totals_.charges_of(node);
    const bool alone = totals_.is_alone(node, own);
    if ((reach == Reach::refining && !alone) || !totals_.may_leave(node, own)) return own;
    // A pinned spin may have no mass, and then would leave the block that it joins seeming alone.
    if (reach == Reach::refining && system_.constrained() && system_.loads()[node].pins > 0)
      return own;
    LinkSplit links = read_links<screens>(node, own);
    const double staying = totals_.gain_of_staying(charges, node, own, links.inner);
    const double heat = mode == SweepMode::hot ? temperature_for(links) : 0;
    const double cutoff = sleeping_margin * heat;
    if constexpr (screens) {
      if (const double lead = staying - links.outer - attraction(charges); lead > cutoff) {
        sleep<mode>(node, lead - cutoff, links);
        return own;
      }
      links.listed = add_listed_links(links.listed, own);
    }
    // For a lone node, founding ties with staying, which matters only to noise and margins.
    const bool may_found = (mode == SweepMode::sleepless || !alone) && totals_.may_found(node, own);
    const Choice choice = choose<mode == SweepMode::hot>(
        node, {own, staying, founding_gains[may_found ? 1 : 0]}, links, charges, heat);
    sleep<mode>(node, choice.margin - cutoff, links);
    // Where half the nodes flip, a flip that changes nothing costs less than the branch.
    if ((screens || mode != SweepMode::sleepless) && choice.label == own) return own;
    const Label to =
        choice.label == no_label ? vacant_label(own) : static_cast<Label>(choice.label);
    assert(totals_.lowers_energy_by(choice.gain - staying, spins, node, to));
    totals_.move(node, own, to);
    spins[node] = to;
    if (mode != SweepMode::sleepless && settings_.wakes) wake_neighbours(node, to);
    return to;
  }

  const SpinSystem& system_;
  Totals totals_;
  SweepSettings settings_;
  Random random_{0};
  std::size_t links_read_ = 0;
  bool labels_ran_out_ = false;

 private:
  /// A choice that trails by this many times the temperature is too unlikely to stay awake for.
  static constexpr double sleeping_margin = 5;
  /// Where weights span orders of magnitude, one temperature would keep the light nodes molten. So
  /// none is heated past this share of its strength.
  static constexpr double most_heat = 0.4;
  /// Gains closer than this share of a node's links are rounding errors, and ties must not cycle.
  static constexpr double tie_share = 1e-11;
  static constexpr std::size_t most_cheap_charges = 4;
  static constexpr double forbidden = -std::numeric_limits<double>::max();
  /// By whether the move is allowed; a table, unlike a condition, needs no branch.
  static constexpr std::array<double, 2> founding_gains{forbidden, 0};
  static constexpr std::array<double, 2> ceilings{forbidden, -forbidden};

  /// A node's links, split into those to its own community and the rest.
  struct LinkSplit {
    double inner = 0;
    double outer = 0;  ///< The positive ones.
    double heaviest = 1;
    double scale = 0;        ///< Of the rounding errors in sums of them.
    std::size_t listed = 0;  ///< Labels in the scratch list.
  };

  /// The gains of the two choices that need no link.
  struct Options {
    Label own;
    double staying;
    double founding;
  };

  struct Choice {
    std::size_t label;  ///< no_label for a community of the node's own.
    double gain;
    double noisy_gain;
    double margin = 0;  ///< Its gain less the second highest.

    /// Written with a mask, since compilers turn a condition into an unpredictable branch.
    void offer(std::size_t other, double its_gain, double noise) {
      const bool wins = its_gain + noise > noisy_gain;
      label += (other - label) & -static_cast<std::size_t>(wins);
      gain = wins ? its_gain : gain;
      noisy_gain = std::max(its_gain + noise, noisy_gain);
    }
  };

  /// Through a signed integer, which converts in one instruction.
  static double as_weight(std::size_t count) {
    return static_cast<double>(static_cast<std::int64_t>(count));
  }

  [[nodiscard]] double temperature_for(const LinkSplit& links) const {
    if (totals_.constrained()) return settings_.temperature;
    // A leaf has no barrier to cross, and in the cold it can sleep.
    if (!weighted) return weight_if(links.scale > 1, settings_.temperature);
    return std::min(settings_.temperature,
                    most_heat * std::max(links.heaviest, links.inner + links.outer));
  }

  /// The most that the null model could pay a node for joining any community.
  [[nodiscard]] double attraction(const Charges& charges) const {
    double most = 0;
    for (std::size_t row = 0; reach == Reach::anywhere && row < charges.size(); ++row) {
      most -= std::min(0.0, charges[row]) * system_.total_mass()[totals_.row_of(row)];
    }
    return most;
  }

  /// Screening leaves the outer links in the scratch lists. Otherwise every neighbour's spin is
  /// listed, and the links are added up by community.
  template <bool screens>
  LinkSplit read_links(std::size_t node, Label own) {
    const std::size_t begin = offsets_[node];
    const std::size_t end = offsets_[node + 1];
    links_read_ += end - begin;
    const Label community = reach == Reach::refining ? within_[node] : 0;
    std::size_t count = 0;
    double total = weighted ? 0 : as_weight(end - begin);
    double heaviest = weighted ? 0 : 1;
    for (std::size_t entry = begin; entry < end; ++entry) {
      const NodeId other = targets_[entry];
      const Label spin = listed_labels_[count] = spins[other];
      const double weight = weighted ? weights_[entry] : 1;
      if constexpr (weighted) {
        total += weight;
        heaviest = std::max(only_attracts ? weight : std::abs(weight), heaviest);
        if constexpr (screens) listed_weights_[count] = weight;
      }
      if constexpr (!screens) totals_.link(spin) += static_cast<Number>(weight);
      count += static_cast<std::size_t>(reach == Reach::refining ? within_[other] == community
                                                                 : !screens || spin != own);
    }
    if constexpr (!screens) {
      const double inner = std::exchange(totals_.link(own), untouched<Number>);
      return {inner, total - inner, heaviest, total, count};
    }
    double outer = weighted ? 0 : as_weight(count);
    double positive = outer;
    for (const double weight : std::span(listed_weights_.data(), weighted ? count : 0)) {
      outer += weight;
      positive += only_attracts ? weight : std::max(0.0, weight);
    }
    const double inner = reach == Reach::refining ? 0 : total - outer;
    const double scale = only_attracts ? total : std::abs(inner) + positive;
    return {inner, positive, heaviest, scale, count};
  }

  /// Adds the listed links up by community, and returns the number of labels left to choose from.
  /// A repeat will seem to have no link, so it can stay listed unless a link can be worse than
  /// none.
  std::size_t add_listed_links(std::size_t listed, Label own) {
    std::size_t count = 0;
    const auto add = [&](Label label, Number weight) {
      if constexpr (!only_attracts) listed_labels_[count] = label;
      count += add_link(totals_.link(label), weight);
    };
    for (std::size_t index = 0; index < listed; ++index) {
      add(listed_labels_[index], weighted ? static_cast<Number>(listed_weights_[index]) : 1);
    }
    if constexpr (reach == Reach::anywhere) {
      for (const Label label : settings_.open_to_all) {
        if (label != own) add(label, 0);
      }
    }
    return only_attracts ? listed : count;
  }

  /// Clears the sums of links as it goes. Noise goes by label, so that no repeat can beat the
  /// first.
  template <bool hot>
  Choice choose(NodeId node, const Options& options, const LinkSplit& links, const Charges& charges,
                double temperature) {
    const std::uint64_t draw = hot ? random_() : 0;
    const auto noise = [&](std::size_t label) {
      return hot ? temperature * noise_[(draw + label) % noise_.size()] : -0.0;
    };
    const auto [own, staying, founding] = options;
    Choice best{own, staying, staying + noise(own) + tie_share * links.scale};
    if (hot || founding > staying) best.offer(no_label, founding, noise(no_label));
    double first = std::max(staying, founding);
    double second = std::min(staying, founding);
    // A block that spans many layers is dear to price, so a bound stands in where it cannot win.
    const bool bounds = totals_.layered() && charges.size() > most_cheap_charges;
    const double pull = bounds ? attraction(charges) : 0;
    for (const Label label : std::span(listed_labels_.data(), links.listed)) {
      const double link = std::exchange(totals_.link(label), untouched<Number>);
      double joining = bounds && link + pull + noise(label) <= best.noisy_gain
                           ? link + pull
                           : totals_.gain_of_joining(charges, label, link);
      if constexpr (reach == Reach::anywhere) {
        joining = std::min(joining, ceilings[totals_.may_join(node, label) ? 1 : 0]);
      }
      second = std::max(second, std::min(hot ? first : best.noisy_gain, joining));
      first = std::max(first, joining);
      best.offer(label, joining, noise(label));
    }
    best.margin = best.noisy_gain - noise(best.label) - second;
    return best;
  }

  /// Heat can part more leaves from a hub than there are spare labels. The rest then stay, quickly.
  [[gnu::noinline]] Label vacant_label(Label own) {
    for (int probes = labels_ran_out_ ? 2 : 128; probes > 0; --probes) {
      if (const Label label = random_.below(label_count); totals_.is_vacant(label)) return label;
    }
    labels_ran_out_ = true;
    return own;
  }

  /// One neighbour's flip narrows the margin by at most twice the weight of its link.
  template <SweepMode mode>
  void sleep(NodeId node, double margin, const LinkSplit& links) {
    if constexpr (mode == SweepMode::sleepless || reach == Reach::refining) return;
    const double flips = margin / (2 * links.heaviest + std::numeric_limits<double>::min());
    // Under limits a closed community may open, so the first flip nearby must wake the node.
    const double most = totals_.constrained() ? 1 : most_patience_;
    patience[node] = static_cast<Patience>(std::min(most, std::max(least_patience_, flips + 1)));
  }

  void wake_neighbours(std::size_t node, Label spin) {
    for (std::size_t entry = offsets_[node], end = offsets_[node + 1]; entry < end; ++entry) {
      const NodeId other = targets_[entry];
      const bool repels = weighted && reach == Reach::anywhere && weights_[entry] < 0;
      patience[other] -= static_cast<Patience>(repels || spins[other] != spin);
    }
  }

  const std::size_t* offsets_ = system_.links().offsets.data();
  const NodeId* targets_ = system_.links().targets.data();
  const double* weights_ = system_.links().weights.data();
  const Label* within_;
  const GumbelTable& noise_ = gumbel_noise();
  Labels listed_labels_;
  Buffer<double> listed_weights_;
  // Not constants, with which compilers clamp by unpredictable branches.
  double least_patience_ = 0;
  double most_patience_ = 1e9;
};

}  // namespace spinodal
