// The spin kernel. A visit gathers a node's link weight to each neighbouring community and picks
// one with its Boltzmann weight, so it costs the node's degree however many communities there are.
// A node that is held firmly sleeps until enough of its neighbours have flipped to dislodge it.
// The loops over links avoid branches, since a neighbour's spin cannot be predicted.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "moves/gumbel.hpp"
#include "moves/spin_state.hpp"

namespace spinodal {

/// Fixed at compile time, so that a sweep pays only for what it needs. See SweepSettings::brisk.
enum class SweepMode { hot, cold, brisk };

template <std::size_t Width, bool weighted, Reach reach, class Number>
class SpinVisitor {
 public:
  using State = SpinState<Width, reach, Number>;

  SpinVisitor(const SpinSystem& system, std::span<const Label> spins, std::span<const Label> fences)
      : state(system, spins),
        system_(system),
        offsets_(system.links().offsets.data()),
        targets_(system.links().targets.data()),
        weights_(system.links().weights.data()),
        fences_(fences.data()) {}

  /// No node may be visited that has more links than were last allowed for.
  void allow_for(std::size_t links) {
    const std::size_t room = links + settings.magnets.size() + 1;
    if (room <= labels_.size()) return;
    labels_ = Labels(2 * room);
    values_ = Buffer<double>(weighted ? 2 * room : 0);
  }

  /// Returns the node's new spin. Screening first sets its inner links aside, which often shows
  /// that it stays; where few links are inner it is quicker to add them all up at once.
  template <SweepMode mode, bool screens>
  Label visit(NodeId node, Label own) {
    Charge charge;
    Mass rest;
    for (std::size_t row = 0; row < Width; ++row) {
      charge[row] = system_.coupling().template charge<Width>(state.mass_of(node), row);
      rest[row] = state.communities[own].mass[row] - static_cast<Number>(state.mass_of(node)[row]);
    }
    const bool alone = rest == Mass{};
    if ((reach == Reach::fenced && !alone) || !state.may_leave(node)) return own;
    LinkSplit links = read_links<screens>(node, own);
    const double staying = gain(links.inner, charge, rest);
    const double heat = mode == SweepMode::hot ? temperature_for(links) : 0;
    const double cutoff = sleeping_margin * heat;
    if constexpr (screens) {
      if (const double lead = staying - links.outer - attraction(charge); lead > cutoff) {
        sleep<mode>(node, lead - cutoff, links);
        return own;
      }
      links.listed = add_listed_links(links.listed, own);
    }
    if constexpr (reach == Reach::limited) {
      for (const Label magnet : settings.magnets) labels_[links.listed++] = magnet;
    }
    // For a lone node, founding ties with staying, which matters only to noise and margins.
    const bool may_found = (mode == SweepMode::brisk || !alone) && state.may_found(node);
    const Options options{own, staying, founding_gains[may_found ? 1 : 0]};
    const Choice choice = choose<mode == SweepMode::hot>(node, options, links, charge, heat);
    sleep<mode>(node, choice.margin - cutoff, links);
    // Where half the nodes flip, a flip that changes nothing costs less than the branch.
    if ((screens || mode != SweepMode::brisk) && choice.label == own) return own;
    const Label to = choice.label == no_label ? found_community(own) : choice.label;
    state.apply({node, own, to});
    if (mode != SweepMode::brisk && settings.wakes) wake_neighbours(node, to);
    return to;
  }

  State state;
  Buffer<Patience> patience;  ///< Needed unless the sweep is brisk.
  SweepSettings settings;
  Random random{0};
  std::size_t links_read = 0;
  bool labels_ran_out = false;

 private:
  using Mass = typename State::Mass;
  using Charge = std::array<double, Width>;

  /// A choice that trails by this many times the temperature is too unlikely to stay awake for.
  static constexpr double sleeping_margin = 5;
  /// Gains closer than this share of a node's links are rounding errors, and ties must not cycle.
  static constexpr double tie_share = 1e-11;
  static constexpr double forbidden = -std::numeric_limits<double>::max();
  /// By whether the move is allowed; a table, unlike a condition, needs no branch.
  static constexpr std::array<double, 2> founding_gains{forbidden, 0};
  static constexpr std::array<double, 2> ceilings{forbidden, -forbidden};

  /// A node's links, split into those to its own community and the rest.
  struct LinkSplit {
    double inner = 0;
    double outer = 0;  ///< The positive ones.
    double heaviest = 1;
    double bulk = 0;         ///< The scale of rounding errors in sums of them.
    std::size_t listed = 0;  ///< Labels in the scratch list.
  };

  /// The gains of the two choices that need no link.
  struct Options {
    Label own;
    double staying;
    double founding;
  };

  struct Choice {
    Label label;    ///< no_label for a community of the node's own.
    double margin;  ///< Its gain less the second highest.
  };

  struct HighestBid {
    double amount;
    std::size_t label;

    /// Written with a mask, since compilers turn a condition into an unpredictable branch.
    void offer(double bid, std::size_t bidder) {
      label += (bidder - label) & -static_cast<std::size_t>(bid > amount);
      amount = std::max(bid, amount);
    }
  };

  /// The energy that a node with this charge releases by joining a community.
  static double gain(double link, const Charge& charge, const Mass& mass) {
    for (std::size_t row = 0; row < Width; ++row) link -= charge[row] * mass[row];
    return link;
  }

  /// Through a signed integer, which converts in one instruction.
  static double as_weight(std::size_t count) {
    return static_cast<double>(static_cast<std::int64_t>(count));
  }

  /// Where weights span orders of magnitude, one temperature would keep the light nodes molten.
  [[nodiscard]] double temperature_for(const LinkSplit& links) const {
    if (!weighted || state.constrained()) return settings.temperature;
    return std::min(settings.temperature,
                    0.4 * std::max(links.heaviest, links.inner + links.outer));
  }

  /// The most that the null model could pay a node for joining any community.
  [[nodiscard]] double attraction(const Charge& charge) const {
    double most = 0;
    for (std::size_t row = 0; reach == Reach::anywhere && row < Width; ++row) {
      most -= std::min(0.0, charge[row]) * system_.total_mass()[row];
    }
    return most;
  }

  /// Screening leaves the outer links in the scratch lists. Otherwise every neighbour's spin is
  /// listed, and the links are added up by community.
  template <bool screens>
  LinkSplit read_links(std::size_t node, Label own) {
    const std::size_t begin = offsets_[node];
    const std::size_t end = offsets_[node + 1];
    const Label* const spins = state.spins.data();
    auto* const communities = state.communities.data();
    Label* const labels = labels_.data();
    double* const weights = values_.data();
    links_read += end - begin;
    const Label fence = reach == Reach::fenced ? fences_[node] : 0;
    std::size_t count = 0;
    double total = weighted ? 0 : as_weight(end - begin);
    double heaviest = weighted ? 0 : 1;
    for (std::size_t entry = begin; entry < end; ++entry) {
      const NodeId other = targets_[entry];
      const Label spin = labels[count] = spins[other];
      const double weight = weighted ? weights_[entry] : 1;
      if constexpr (weighted) {
        total += weight;
        heaviest = std::max(only_attracts(reach) ? weight : std::abs(weight), heaviest);
        if constexpr (screens) weights[count] = weight;
      }
      if constexpr (!screens) communities[spin].link += static_cast<Number>(weight);
      count += static_cast<std::size_t>(reach == Reach::fenced ? fences_[other] == fence
                                                               : !screens || spin != own);
    }
    if constexpr (screens) return weigh_listed_links(count, total, heaviest);
    const double inner = std::exchange(communities[own].link, untouched<Number>);
    return {inner, total - inner, heaviest, total, count};
  }

  [[nodiscard]] LinkSplit weigh_listed_links(std::size_t count, double total,
                                             double heaviest) const {
    double outer = weighted ? 0 : as_weight(count);
    double positive = outer;
    for (std::size_t index = 0; weighted && index < count; ++index) {
      outer += values_[index];
      positive += only_attracts(reach) ? values_[index] : std::max(0.0, values_[index]);
    }
    const double inner = reach == Reach::fenced ? 0 : total - outer;
    const double bulk = only_attracts(reach) ? total : std::abs(inner) + positive;
    return {inner, positive, heaviest, bulk, count};
  }

  /// Adds the listed links up by community, and returns the number of labels left to choose from.
  /// A repeat will seem to have no link, so it can stay listed unless a link can be worse than
  /// none.
  std::size_t add_listed_links(std::size_t listed, Label own) {
    Label* const labels = labels_.data();
    auto* const communities = state.communities.data();
    std::size_t count = 0;
    const auto add = [&](Label label, Number weight) {
      if constexpr (!only_attracts(reach)) labels[count] = label;
      count += add_link(communities[label].link, weight);
    };
    for (std::size_t index = 0; index < listed; ++index) {
      add(labels[index], weighted ? static_cast<Number>(values_[index]) : 1);
    }
    if constexpr (reach == Reach::anywhere) {
      for (const Label magnet : settings.magnets) {
        if (magnet != own) add(magnet, 0);
      }
    }
    return only_attracts(reach) ? listed : count;
  }

  /// Clears the sums of links as it goes. Noise goes by label, so that no repeat can outbid the
  /// first.
  template <bool hot>
  Choice choose(NodeId node, const Options& options, const LinkSplit& links, const Charge& charge,
                double temperature) {
    auto* const communities = state.communities.data();
    const std::uint64_t draw = hot ? random() : 0;
    const auto noise = [&](std::size_t label) {
      return hot ? temperature * noise_[(draw + label) % gumbel_count] : -0.0;
    };
    const auto [own, staying, founding] = options;
    HighestBid highest{staying + noise(own) + tie_share * links.bulk, own};
    if (hot || founding > staying) highest.offer(founding + noise(no_label), no_label);
    double first = std::max(staying, founding);
    double second = std::min(staying, founding);
    for (const Label label : std::span(labels_.data(), links.listed)) {
      auto& community = communities[label];
      double joining = gain(community.link, charge, community.mass);
      if (state.constrained())
        joining = std::min(joining, ceilings[state.may_join(node, label) ? 1 : 0]);
      community.link = untouched<Number>;
      second = std::max(second, std::min(hot ? first : highest.amount, joining));
      first = std::max(first, joining);
      highest.offer(joining + noise(label), label);
    }
    return {static_cast<Label>(highest.label), highest.amount - noise(highest.label) - second};
  }

  /// Heat can part more leaves from a hub than there are spare labels. The rest then stay, quickly.
  Label found_community(Label own) {
    const Label label = state.vacant_label(random, labels_ran_out ? 2 : 128);
    if (label != no_label) return label;
    labels_ran_out = true;
    return own;
  }

  /// One neighbour's flip narrows the margin by at most twice the weight of its link.
  template <SweepMode mode>
  void sleep(NodeId node, double margin, const LinkSplit& links) {
    if constexpr (mode == SweepMode::brisk) return;
    const double flips = margin / (2 * links.heaviest + std::numeric_limits<double>::min());
    // Under limits a closed community may open, so the first flip nearby must wake the node.
    const double most = state.constrained() ? 1 : most_patience_;
    patience[node] = static_cast<Patience>(std::min(most, std::max(least_patience_, flips + 1)));
  }

  void wake_neighbours(std::size_t node, Label spin) {
    const Label* const spins = state.spins.data();
    Patience* const waits = patience.data();
    const std::size_t end = offsets_[node + 1];
    for (std::size_t entry = offsets_[node]; entry < end; ++entry) {
      const NodeId other = targets_[entry];
      const bool repels = weighted && reach == Reach::anywhere && weights_[entry] < 0;
      waits[other] -= static_cast<Patience>(repels || spins[other] != spin);
    }
  }

  const SpinSystem& system_;
  const std::size_t* offsets_;
  const NodeId* targets_;
  const double* weights_;
  const Label* fences_;
  const float* noise_ = gumbel_noise().data();
  Labels labels_;
  Buffer<double> values_;

  // Not constants, with which compilers clamp by unpredictable branches.
  double least_patience_ = 0;
  double most_patience_ = 1e9;
};

}  // namespace spinodal
