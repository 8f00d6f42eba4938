// The spin kernel. A visit gathers a node's link weight to each neighbouring community and picks
// one with its Boltzmann weight, so it costs the node's degree however many communities there are.
// A node that is held firmly sleeps until enough of its neighbours have flipped to dislodge it.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "model/spin_system.hpp"
#include "moves/gumbel.hpp"
#include "tasks/random.hpp"

namespace spinodal {

struct Flip {
  NodeId node;
  Label from;
  Label to;
};

/// How many more neighbours must flip before a node is visited again.
using Patience = std::int32_t;

struct SweepSettings {
  double temperature = 0;
  /// Whether a flip wakes its neighbours. Needless when the next sweep visits all, or there is
  /// none.
  bool wakes = true;
};

struct SweepTally {
  std::size_t flips = 0;
  double gain = 0;  ///< The fall in energy.

  void operator+=(const SweepTally& other) {
    flips += other.flips;
    gain += other.gain;
  }
};

/// What is fixed at compile time, so that the plain case pays nothing for the others.
template <std::size_t Width, bool Weighted, bool Fenced>
struct KernelForm {
  static constexpr std::size_t width = Width;
  static constexpr bool weighted = Weighted;
  /// Only lone nodes move, and only within their fence: this grows blocks inside communities.
  static constexpr bool fenced = Fenced;
};

template <class Form>
class HeatBath {
 public:
  /// Spins must be below `label_count`.
  HeatBath(const SpinSystem& system, std::span<const Label> spins, Label label_count,
           std::span<const Label> fences)
      : system_(system),
        offsets_(system.links().offsets.data()),
        targets_(system.links().targets.data()),
        weights_(system.links().weights.data()),
        masses_(system.mass(0)),
        fences_(fences.data()),
        spins_(spins.size()),
        patience_(spins.size(), 0),
        communities_(label_count, Community{{}, untouched}),
        far_(system.cost() > 1000000) {
    std::ranges::copy(spins, spins_.begin());
    for (NodeId node = 0; node < spins.size(); ++node) add_mass(node, spins[node], 1);
  }

  Labels& spins() { return spins_; }
  Buffer<Patience>& patience() { return patience_; }

  /// Visits the waking nodes from begin to end - 1. Flips are appended to `log` unless it is null.
  SweepTally sweep(NodeId begin, NodeId end, const SweepSettings& settings, Random& random,
                   std::vector<Flip>* log) {
    settings_ = settings;
    cutoff_ = 5 * settings.temperature;
    log_ = log;
    tally_ = {};
    Random local = random;
    std::array<NodeId, tile + lookahead> awake;
    for (NodeId first = begin; first < end; first += tile) {
      const NodeId last = std::min(end, first + tile);
      std::size_t count = 0;
      for (NodeId node = first; node < last; ++node) {
        awake[count] = node;
        count += static_cast<std::size_t>(patience_[node] <= 0);
      }
      std::fill_n(awake.data() + count, lookahead, last - 1);
      for (std::size_t place = 0; place < count; ++place) {
        if (far_) look_ahead(awake.data() + place);
        visit(awake[place], local);
      }
    }
    random = local;
    return tally_;
  }

  void apply(const Flip& flip) {
    add_mass(flip.node, flip.from, -1);
    add_mass(flip.node, flip.to, 1);
    spins_[flip.node] = flip.to;
  }

 private:
  static constexpr std::size_t width = Form::width;
  static constexpr NodeId tile = 256;
  static constexpr std::size_t lookahead = 4;
  /// Gains closer than this share of a node's links are rounding errors, and ties must not cycle.
  static constexpr double tie = 1e-11;

  /// Links of both signs can add up to zero, but never to minus zero.
  static constexpr double untouched = -0.0;

  using Mass = std::array<double, width>;

  /// Scratch stands beside the mass so that one cache miss serves both.
  struct Community {
    Mass mass;
    double link;  ///< To the node being visited; `untouched` between visits.
  };

  /// A node's links, split into those to its own community and the rest.
  struct Links {
    double inner = 0;
    double outer = 0;
    double heaviest = 1;
    std::size_t outer_count = 0;
  };

  struct Choice {
    Label label;       ///< no_label for a community of the node's own.
    double gain;       ///< Of joining it from outside.
    double runner_up;  ///< The best gain among the other choices.
  };

  void add_mass(NodeId node, Label label, double sign) {
    for (std::size_t row = 0; row < width; ++row) {
      communities_[label].mass[row] += sign * masses_[node * width + row];
    }
  }

  void look_ahead(const NodeId* upcoming) const {
    const std::size_t entry = offsets_[upcoming[lookahead]];
    __builtin_prefetch(targets_ + entry);
    if constexpr (Form::weighted) __builtin_prefetch(weights_ + entry);
  }

  /// The energy that a node with this charge releases by joining a community.
  static double gain(double link, const Mass& charge, const Mass& mass) {
    for (std::size_t row = 0; row < width; ++row) link -= charge[row] * mass[row];
    return link;
  }

  void visit(NodeId node, Random& random) {
    const Label own = spins_[node];
    Mass charge;
    Mass rest;
    for (std::size_t row = 0; row < width; ++row) {
      charge[row] = system_.coupling().charge(masses_ + node * width, width == 1 ? 0 : row);
      rest[row] = communities_[own].mass[row] - masses_[node * width + row];
    }
    const bool alone = rest == Mass{};
    if (Form::fenced && !alone) return;
    const Links links = split_links(node, own);
    const double staying = gain(links.inner, charge, rest);
    // No other community can offer more than all the outer links together.
    if (staying - links.outer > cutoff_ && !system_.frustrated())
      return sleep(node, staying - links.outer, links);

    const Choice choice = choose(links, charge, {own, staying, alone ? -1e300 : 0.0}, random);
    sleep(node, choice.gain - choice.runner_up, links);
    if (choice.label == own) return;
    const Label target = choice.label == no_label ? vacant_label(node, random) : choice.label;
    if (target != no_label) flip({node, own, target}, choice.gain - staying);
  }

  /// Leaves the outer links in the scratch lists, without a branch on any neighbour's spin.
  Links split_links(NodeId node, Label own) {
    const std::size_t begin = offsets_[node];
    const std::size_t end = offsets_[node + 1];
    if (end - begin + 2 > outer_labels_.size()) {
      outer_labels_.resize(2 * (end - begin) + 64);
      outer_weights_.resize(outer_labels_.size());
    }
    const Label* const spins = spins_.data();
    Label* const labels = outer_labels_.data();
    double* const weights = outer_weights_.data();
    const Label fence = Form::fenced ? fences_[node] : 0;
    std::size_t count = 0;
    double total = 0;
    double heaviest = 0;
    for (std::size_t entry = begin; entry < end; ++entry) {
      const NodeId other = targets_[entry];
      labels[count] = spins[other];
      if constexpr (Form::weighted) {
        weights[count] = weights_[entry];
        total += weights_[entry];
        heaviest = std::max(heaviest, weights_[entry]);
      }
      count +=
          static_cast<std::size_t>(Form::fenced ? fences_[other] == fence : spins[other] != own);
    }
    if constexpr (Form::weighted) {
      double outer = 0;
      for (std::size_t index = 0; index < count; ++index) outer += weights[index];
      return {Form::fenced ? 0 : total - outer, outer, heaviest, count};
    }
    const auto outer = static_cast<double>(static_cast<std::int64_t>(count));
    const auto inner = static_cast<double>(static_cast<std::int64_t>(end - begin - count));
    return {Form::fenced ? 0 : inner, outer, 1, count};
  }

  /// `staying` holds the node's own community, with going alone as its runner-up.
  Choice choose(const Links& links, const Mass& charge, const Choice& staying, Random& random) {
    Label* const labels = outer_labels_.data();
    double* const gains = outer_weights_.data();
    Community* const communities = communities_.data();
    std::size_t count = 0;
    for (std::size_t index = 0; index < links.outer_count; ++index) {
      const Label label = labels[index];
      const double before = communities[label].link;
      communities[label].link = before + (Form::weighted ? gains[index] : 1.0);
      labels[count] = label;
      count += static_cast<std::size_t>(std::bit_cast<std::uint64_t>(before) ==
                                        std::bit_cast<std::uint64_t>(untouched));
    }

    const std::size_t draw = random();
    const auto noise = [&, temperature = settings_.temperature](std::size_t index) {
      return temperature * noise_[(draw + index) % gumbel_count];
    };
    const double stay_bid = staying.gain + noise(count) + tie * (links.inner + links.outer);
    const double alone_bid = staying.runner_up + noise(count + 1);
    double top_bid = std::max(stay_bid, alone_bid);
    std::size_t winner = count + static_cast<std::size_t>(alone_bid > stay_bid);
    double first = std::max(staying.gain, staying.runner_up);
    double second = std::min(staying.gain, staying.runner_up);
    for (std::size_t index = 0; index < count; ++index) {
      Community& community = communities[labels[index]];
      const double joining = gains[index] = gain(community.link, charge, community.mass);
      community.link = untouched;
      const double bid = joining + noise(index);
      winner += (index - winner) & -static_cast<std::size_t>(bid > top_bid);
      top_bid = std::max(top_bid, bid);
      second = std::max(second, std::min(first, joining));
      first = std::max(first, joining);
    }
    labels[count] = staying.label;
    gains[count] = staying.gain;
    labels[count + 1] = no_label;
    gains[count + 1] = 0;
    return {labels[winner], gains[winner], gains[winner] == first ? second : first};
  }

  /// One neighbour's flip narrows the margin by at most twice the weight of its link.
  void sleep(NodeId node, double margin, const Links& links) {
    const double flips = (margin - cutoff_) / (2 * links.heaviest + 1e-300);
    patience_[node] = static_cast<Patience>(std::clamp(flips + 1, 0.0, 1e9));
  }

  Label vacant_label(NodeId node, Random& random) const {
    const auto label_count = static_cast<Label>(communities_.size());
    Label label = node % label_count;
    for (int probe = 0; probe < 32; ++probe, label = random.below(label_count)) {
      if (communities_[label].mass == Mass{}) return label;
    }
    return no_label;
  }

  void flip(const Flip& flip, double gained) {
    apply(flip);
    tally_ += {1, gained};
    if (log_ != nullptr) log_->push_back(flip);
    if (!settings_.wakes) return;
    const Label* const spins = spins_.data();
    Patience* const patience = patience_.data();
    const std::size_t end = offsets_[flip.node + 1];
    for (std::size_t entry = offsets_[flip.node]; entry < end; ++entry) {
      const NodeId other = targets_[entry];
      patience[other] -= static_cast<Patience>(spins[other] != flip.to);
    }
  }

  const SpinSystem& system_;
  const std::size_t* offsets_;
  const NodeId* targets_;
  const double* weights_;
  const double* masses_;
  const Label* fences_;
  const float* noise_ = gumbel_noise().data();

  Labels spins_;
  Buffer<Patience> patience_;
  Buffer<Community> communities_;
  bool far_;
  Labels outer_labels_;
  Buffer<double> outer_weights_;

  SweepSettings settings_;
  double cutoff_ = 0;
  std::vector<Flip>* log_ = nullptr;
  SweepTally tally_;
};

}  // namespace spinodal
