// The spin kernel. A visit gathers a node's link weight to each neighbouring community and picks
// one with its Boltzmann weight, so it costs the node's degree however many communities there are.
// A node that is held firmly sleeps until enough of its neighbours have flipped to dislodge it.
// The loops over links avoid branches, since a neighbour's spin cannot be predicted.
#include "moves/heat_bath.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "moves/gumbel.hpp"
#include "moves/spin_state.hpp"

namespace spinodal {
namespace {

/// A choice that trails by this many times the temperature is too unlikely to stay awake for.
constexpr double sleeping_margin = 5;
/// Gains closer than this share of a node's links are rounding errors, and ties must not cycle.
constexpr double tie_share = 1e-11;
constexpr double forbidden = -std::numeric_limits<double>::max();
constexpr NodeId tile_size = 256;
constexpr std::size_t warm_batch = 6;

/// Whether most links lead further than the cache reaches, by a sample.
bool links_are_scattered(const Adjacency& links) {
  constexpr NodeId reach = 1 << 16;
  if (links.node_count() < 2 * reach) return false;
  int balance = 0;
  for (NodeId node = 0; node < links.node_count(); node += links.node_count() / 256) {
    if (links.degree(node) == 0) continue;
    const NodeId other = links.neighbours(node)[node % links.degree(node)];
    balance += std::max(node, other) - std::min(node, other) > reach ? 1 : -1;
  }
  return balance > 0;
}

/// A node's links, split into those to its own community and the rest.
struct LinkSplit {
  double inner = 0;
  double outer = 0;  ///< The positive ones.
  double heaviest = 1;
  std::size_t outer_count = 0;
};

struct Choice {
  Label label;       ///< no_label for a community of the node's own.
  double gain;       ///< Of joining it from outside.
  double runner_up;  ///< The best gain among the other choices.
};

template <std::size_t Width, bool weighted, Reach reach, class Number = double>
class Kernel final : public HeatBath {
 public:
  Kernel(const SpinSystem& system, std::span<const Label> spins, std::span<const Label> fences)
      : system_(system),
        offsets_(system.links().offsets.data()),
        targets_(system.links().targets.data()),
        weights_(system.links().weights.data()),
        fences_(fences.data()),
        state_(system, spins),
        patience_(spins.size(), 0),
        scattered_(links_are_scattered(system.links())),
        crowded_(state_.communities.size() > system.size() / 2) {}

  SweepTally sweep(NodeId begin, NodeId end, const SweepSettings& settings, Random& random,
                   std::vector<Flip>* log) override {
    settings_ = settings;
    log_ = log;
    tally_ = {};
    random_ = random;
    for (NodeId first = begin; first < end; first += std::min(tile_size, end - first)) {
      const NodeId last = first + std::min(tile_size, end - first);
      settings.temperature > 0 ? sweep_tile<true>(first, last) : sweep_tile<false>(first, last);
    }
    random = random_;
    return tally_;
  }

  void apply(std::span<const Flip> flips) override {
    for (const Flip& flip : flips) state_.apply(flip);
  }
  void take_back(std::span<const Flip> flips) override {
    for (const Flip& flip : flips) state_.apply({flip.node, flip.to, flip.from});
  }
  [[nodiscard]] std::vector<Label> find_magnets(Random& random) const override {
    return state_.find_magnets(random);
  }
  Labels& spins() override { return state_.spins; }
  std::span<Patience> patience() override { return patience_; }

 private:
  using State = SpinState<Width, reach, Number>;
  using Mass = typename State::Mass;
  using Charge = std::array<double, Width>;

  /// The energy that a node with this charge releases by joining a community.
  static double gain(double link, const Charge& charge, const Mass& mass) {
    for (std::size_t row = 0; row < Width; ++row) link -= charge[row] * mass[row];
    return link;
  }

  template <bool hot>
  void sweep_tile(NodeId first, NodeId last) {
    constexpr std::size_t lookahead = 4;
    std::array<NodeId, tile_size + lookahead> awake;
    std::size_t count = 0;
    for (NodeId node = first; node < last; ++node) {
      awake[count] = node;
      count += static_cast<std::size_t>(patience_[node] <= 0);
    }
    std::fill_n(awake.data() + count, lookahead, first);
    std::span<NodeId> order(awake.data(), count);
    if (settings_.shuffles) random_.shuffle(order);
    for (std::size_t place = 0; place < count; ++place) {
      const std::size_t upcoming = offsets_[awake[place + lookahead]];
      __builtin_prefetch(targets_ + upcoming);
      if constexpr (weighted) __builtin_prefetch(weights_ + upcoming);
      if (scattered_ && place % warm_batch == 0)
        warm(order.subspan(place, std::min(warm_batch, count - place)));
      visit<hot>(awake[place]);
    }
  }

  /// A visit waits for each cache miss in turn. This loop has many under way at once.
  void warm(std::span<const NodeId> nodes) const {
    const Label* const spins = state_.spins.data();
    for (const NodeId node : nodes) {
      for (std::size_t entry = offsets_[node]; entry < offsets_[node + 1]; ++entry) {
        __builtin_prefetch(spins + targets_[entry]);
      }
    }
    if (!crowded_) return;
    for (const NodeId node : nodes) {
      for (std::size_t entry = offsets_[node]; entry < offsets_[node + 1]; ++entry) {
        __builtin_prefetch(&state_.communities[spins[targets_[entry]]]);
      }
    }
  }

  template <bool hot>
  void visit(NodeId node) {
    const Label own = state_.spins[node];
    Charge charge;
    Mass rest;
    for (std::size_t row = 0; row < Width; ++row) {
      charge[row] = system_.coupling().template charge<Width>(state_.mass_of(node), row);
      rest[row] =
          state_.communities[own].mass[row] - static_cast<Number>(state_.mass_of(node)[row]);
    }
    const bool alone = rest == Mass{};
    if ((reach == Reach::fenced && !alone) || !state_.may_leave(node)) return;
    const LinkSplit links = split_links(node, own);
    const double staying = gain(links.inner, charge, rest);
    const double lead = staying - links.outer - attraction(charge);
    const double heat = hot ? temperature_for(links) : 0;
    const double cutoff = sleeping_margin * heat;
    if (lead > cutoff) return sleep(node, lead - cutoff, links);

    const double founding = alone || !state_.may_found(node) ? forbidden : 0;
    const double tie = tie_share * (std::abs(links.inner) + links.outer);
    const Choice choice =
        choose<hot>(node, gather(links, own), charge, {own, staying, founding}, tie, heat);
    sleep(node, choice.gain - choice.runner_up - cutoff, links);
    if (choice.label == own) return;
    const Label to = choice.label == no_label ? state_.vacant_label(random_) : choice.label;
    if (to != no_label) flip({node, own, to}, choice.gain - staying);
  }

  /// Where weights span orders of magnitude, one temperature would keep the light nodes molten.
  [[nodiscard]] double temperature_for(const LinkSplit& links) const {
    if (!weighted || state_.constrained()) return settings_.temperature;
    return std::min(settings_.temperature,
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

  /// Leaves the outer links in the scratch lists.
  LinkSplit split_links(NodeId node, Label own) {
    const std::size_t begin = offsets_[node];
    const std::size_t end = offsets_[node + 1];
    if (end - begin + 16 > labels_.size()) {
      labels_.resize(2 * (end - begin) + 64);
      values_.resize(labels_.size());
    }
    const Label* const spins = state_.spins.data();
    Label* const labels = labels_.data();
    double* const weights = values_.data();
    tally_.links_read += end - begin;
    const Label fence = reach == Reach::fenced ? fences_[node] : 0;
    std::size_t count = 0;
    double total = 0;
    double heaviest = 0;
    for (std::size_t entry = begin; entry < end; ++entry) {
      const NodeId other = targets_[entry];
      const Label spin = labels[count] = spins[other];
      if constexpr (weighted) {
        const double weight = weights[count] = weights_[entry];
        total += weight;
        heaviest = std::max(heaviest, reach == Reach::neighbours ? weight : std::abs(weight));
      }
      count +=
          static_cast<std::size_t>(reach == Reach::fenced ? fences_[other] == fence : spin != own);
    }
    if constexpr (!weighted) {
      const auto outer = static_cast<double>(static_cast<std::int64_t>(count));
      const auto inner = static_cast<double>(static_cast<std::int64_t>(end - begin - count));
      return {reach == Reach::fenced ? 0 : inner, outer, 1, count};
    }
    double outer = 0;
    double positive = 0;
    for (std::size_t index = 0; index < count; ++index) {
      outer += weights[index];
      positive += reach == Reach::neighbours ? weights[index] : std::max(0.0, weights[index]);
    }
    return {reach == Reach::fenced ? 0 : total - outer, positive, heaviest, count};
  }

  /// Adds the outer links up by community, and leaves the distinct labels in the scratch list.
  std::size_t gather(const LinkSplit& links, Label own) {
    Label* const labels = labels_.data();
    auto* const communities = state_.communities.data();
    std::size_t count = 0;
    const auto add = [&](Label label, Number weight) {
      const Number before = communities[label].link;
      communities[label].link = before + weight;
      labels[count] = label;
      count += static_cast<std::size_t>(State::is_untouched(before));
    };
    for (std::size_t index = 0; index < links.outer_count; ++index) {
      add(labels[index], weighted ? static_cast<Number>(values_[index]) : 1);
    }
    if constexpr (reach == Reach::anywhere) {
      for (const Label magnet : settings_.magnets) {
        if (magnet != own) add(magnet, 0);
      }
    }
    return count;
  }

  /// `staying` holds the node's own community, with going alone as its runner-up.
  template <bool hot>
  Choice choose(NodeId node, std::size_t count, const Charge& charge, const Choice& staying,
                double tie, double temperature) {
    Label* const labels = labels_.data();
    double* const gains = values_.data();
    auto* const communities = state_.communities.data();
    const std::size_t draw = hot ? random_() : 0;
    const auto noise = [&](std::size_t index) {
      return hot ? temperature * noise_[(draw + index) % gumbel_count] : -0.0;
    };
    const double stay_bid = staying.gain + noise(count) + tie;
    const double alone_bid = staying.runner_up + noise(count + 1);
    double top_bid = std::max(stay_bid, alone_bid);
    std::size_t winner = count + static_cast<std::size_t>(alone_bid > stay_bid);
    double first = std::max(staying.gain, staying.runner_up);
    double second = std::min(staying.gain, staying.runner_up);
    for (std::size_t index = 0; index < count; ++index) {
      auto& community = communities[labels[index]];
      const double joining = gains[index] = state_.may_join(node, labels[index])
                                                ? gain(community.link, charge, community.mass)
                                                : forbidden;
      community.link = State::untouched;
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
    return {labels[winner], gains[winner], !hot || gains[winner] == first ? second : first};
  }

  /// One neighbour's flip narrows the margin by at most twice the weight of its link.
  void sleep(NodeId node, double margin, const LinkSplit& links) {
    const double flips = margin / (2 * links.heaviest + std::numeric_limits<double>::min());
    // Under limits a closed community may open, so the first flip nearby must wake the node.
    const double most = state_.constrained() ? 1 : most_patience_;
    patience_[node] = static_cast<Patience>(std::min(most, std::max(least_patience_, flips + 1)));
  }

  void flip(const Flip& flip, double gained) {
    state_.apply(flip);
    tally_ += {1, gained};
    if (log_ != nullptr) log_->push_back(flip);
    if (!settings_.wakes) return;
    const Label* const spins = state_.spins.data();
    Patience* const patience = patience_.data();
    const std::size_t end = offsets_[flip.node + 1];
    for (std::size_t entry = offsets_[flip.node]; entry < end; ++entry) {
      const NodeId other = targets_[entry];
      const bool repels = weighted && reach == Reach::anywhere && weights_[entry] < 0;
      patience[other] -= static_cast<Patience>(repels || spins[other] != flip.to);
    }
  }

  const SpinSystem& system_;
  const std::size_t* offsets_;
  const NodeId* targets_;
  const double* weights_;
  const Label* fences_;
  const float* noise_ = gumbel_noise().data();

  State state_;
  Buffer<Patience> patience_;
  bool scattered_;
  bool crowded_;  ///< With so many communities that they too miss the cache.
  Labels labels_;
  Buffer<double> values_;

  // Not constants, with which compilers clamp by unpredictable branches.
  double least_patience_ = 0;
  double most_patience_ = 1e9;

  SweepSettings settings_;
  Random random_{0};
  std::vector<Flip>* log_ = nullptr;
  SweepTally tally_;
};

template <Reach reach, std::size_t Width = 1>
std::unique_ptr<HeatBath> make_kernel(const SpinSystem& system, std::span<const Label> spins,
                                      std::span<const Label> fences) {
  // Only signed systems have four masses.
  if constexpr (Width < (reach == Reach::neighbours ? 2 : Coupling::max_width)) {
    if (system.coupling().width > Width)
      return make_kernel<reach, 2 * Width>(system, spins, fences);
  }
  if (system.links().weighted()) {
    return std::make_unique<Kernel<Width, true, reach>>(system, spins, fences);
  }
  if constexpr (Width == 1 && reach != Reach::anywhere) {
    if (system.masses_are_counts())
      return std::make_unique<Kernel<1, false, reach, std::int32_t>>(system, spins, fences);
  }
  return std::make_unique<Kernel<Width, false, reach>>(system, spins, fences);
}

}  // namespace

std::unique_ptr<HeatBath> HeatBath::make(const SpinSystem& system, std::span<const Label> spins,
                                         std::span<const Label> fences) {
  if (!fences.empty()) return make_kernel<Reach::fenced>(system, spins, fences);
  if (system.is_signed() || system.constrained()) {
    return make_kernel<Reach::anywhere>(system, spins, fences);
  }
  return make_kernel<Reach::neighbours>(system, spins, fences);
}

}  // namespace spinodal
