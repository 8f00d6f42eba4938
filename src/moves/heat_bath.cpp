// Feeds the kernel a tile of nodes at a time: those that are awake, in the way that suits them, and
// with their memory on its way.
#include "moves/heat_bath.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "graph/link_prefetcher.hpp"
#include "moves/spin_visitor.hpp"

namespace spinodal {
namespace {

constexpr NodeId tile_size = 256;
/// How many visits ahead the cache is asked for a row. Its spins follow at half that lead, and
/// their communities at a quarter.
constexpr std::size_t row_lead = 16;

template <std::size_t Width, bool weighted, Reach reach, class Number = double>
class Kernel final : public HeatBath {
 public:
  Kernel(const SpinSystem& system, std::span<const Label> spins, std::span<const Label> fences)
      : links_(system.links()),
        visitor_(system, spins, fences),
        scattered_(links_are_scattered(links_)) {}

  SweepTally sweep(NodeId begin, NodeId end, const SweepSettings& settings, Random& random,
                   std::vector<Flip>* log) override {
    visitor_.settings = settings;
    visitor_.random = random;
    visitor_.links_read = 0;
    visitor_.labels_ran_out = false;
    if (!settings.brisk()) patience();
    std::size_t flips = 0;
    for (NodeId first = begin; first < end; first += std::min(tile_size, end - first)) {
      const NodeId last = first + std::min(tile_size, end - first);
      visitor_.allow_for(links_.offsets[last] - links_.offsets[first]);
      const std::span<const NodeId> nodes = list_awake(first, last);
      const std::size_t count = settings.brisk()           ? visit_tile<SweepMode::brisk>(nodes)
                                : settings.temperature > 0 ? visit_tile<SweepMode::hot>(nodes)
                                                           : visit_tile<SweepMode::cold>(nodes);
      flips += count;
      if (log != nullptr) log->insert(log->end(), flips_.data(), flips_.data() + count);
    }
    random = visitor_.random;
    return {flips, visitor_.links_read};
  }

  void apply(std::span<const Flip> flips) override {
    for (const Flip& flip : flips) visitor_.state.apply(flip);
  }
  void take_back(std::span<const Flip> flips) override {
    for (const Flip& flip : flips) visitor_.state.apply({flip.node, flip.to, flip.from});
  }
  [[nodiscard]] std::vector<Label> find_magnets(Random& random) const override {
    return visitor_.state.find_magnets(random);
  }
  Labels& spins() override { return visitor_.state.spins; }
  [[nodiscard]] Label label_count() const override {
    return static_cast<Label>(visitor_.state.communities.size());
  }
  std::span<Patience> patience() override {
    visitor_.patience.resize(links_.node_count(), 0);
    return visitor_.patience;
  }
  void wake_all() override { visitor_.patience.clear(); }

 private:
  /// The list is padded, so that a visit may look ahead.
  std::span<const NodeId> list_awake(NodeId first, NodeId last) {
    std::size_t count = 0;
    if (visitor_.patience.empty()) {
      count = last - first;
      std::iota(awake_.data(), awake_.data() + count, first);
    } else {
      for (NodeId node = first; node < last; ++node) {
        awake_[count] = node;
        count += static_cast<std::size_t>(visitor_.patience[node] <= 0);
      }
    }
    std::fill_n(awake_.data() + count, row_lead, first);
    std::span<NodeId> nodes(awake_.data(), count);
    if (visitor_.settings.shuffles) visitor_.random.shuffle_few(nodes);
    return nodes;
  }

  /// Whether over two fifths of their links stay in their communities, by a sample.
  [[nodiscard]] bool are_settled(std::span<const NodeId> nodes) const {
    const Labels& spins = visitor_.state.spins;
    int balance = 0;
    for (std::size_t place = 0; place < nodes.size(); place += 16) {
      const std::span<const NodeId> row = links_.neighbours(nodes[place]);
      balance += row.empty() || spins[row[row.size() / 2]] == spins[nodes[place]] ? 3 : -2;
    }
    return balance > 0;
  }

  /// Leaves the flips in flips_, and returns their number.
  template <SweepMode mode>
  std::size_t visit_tile(std::span<const NodeId> nodes) {
    if constexpr (only_attracts(reach)) {
      if (!are_settled(nodes)) return visit_each<mode, false>(nodes);
    }
    return visit_each<mode, true>(nodes);
  }

  /// A function of its own with the whole visit inlined, so that its loops get the registers.
  template <SweepMode mode, bool screens>
  [[gnu::noinline, gnu::flatten]] std::size_t visit_each(std::span<const NodeId> nodes) {
    LinkPrefetcher to_spins(links_);
    LinkPrefetcher to_communities(links_);
    const Label* const spins = visitor_.state.spins.data();
    const auto* const communities = visitor_.state.communities.data();
    const std::size_t* const offsets = links_.offsets.data();
    // Screening looks up few communities, so they must be more before it waits for them.
    const bool crowded = label_count() > (screens ? 1U << 21 : 1U << 16);
    Flip* flip = flips_.data();
    for (const NodeId& node : nodes) {
      if (scattered_) [[unlikely]] {
        __builtin_prefetch(links_.targets.data() + offsets[(&node)[row_lead]]);
        to_spins.fetch((&node)[row_lead / 2], [&](NodeId other) { return spins + other; });
        if (crowded) {
          to_communities.fetch((&node)[row_lead / 4],
                               [&](NodeId other) { return communities + spins[other]; });
        }
      }
      // Sleepers leave gaps between the rows, which the processor cannot foresee.
      if constexpr (mode != SweepMode::brisk) {
        const std::size_t upcoming = offsets[(&node)[row_lead / 4]];
        __builtin_prefetch(links_.targets.data() + upcoming);
        if constexpr (weighted) __builtin_prefetch(links_.weights.data() + upcoming);
      }
      const NodeId visited = flip->node = node;
      const Label own = flip->from = spins[visited];
      const Label to = flip->to = visitor_.template visit<mode, screens>(visited, own);
      flip += static_cast<std::size_t>(to != own);
    }
    return static_cast<std::size_t>(flip - flips_.data());
  }

  const Adjacency& links_;
  SpinVisitor<Width, weighted, reach, Number> visitor_;
  bool scattered_;
  std::array<NodeId, tile_size + row_lead> awake_;
  std::array<Flip, tile_size> flips_;
};

template <Reach reach, std::size_t Width = 1>
std::unique_ptr<HeatBath> make_kernel(const SpinSystem& system, std::span<const Label> spins,
                                      std::span<const Label> fences) {
  // Only signed systems have four masses.
  if constexpr (Width < (reach == Reach::limited      ? 1
                         : reach == Reach::neighbours ? 2
                                                      : Coupling::max_width)) {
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
  if (system.constrained() && !system.is_signed() && system.coupling().width == 1) {
    return make_kernel<Reach::limited>(system, spins, fences);
  }
  if (system.is_signed() || system.constrained()) {
    return make_kernel<Reach::anywhere>(system, spins, fences);
  }
  return make_kernel<Reach::neighbours>(system, spins, fences);
}

}  // namespace spinodal
