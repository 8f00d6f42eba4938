// Feeds the sparse visitor a tile of spins at a time: those that are awake, in the way that suits
// them, and with their memory on its way.
#include <algorithm>
#include <array>
#include <numeric>

#include "graph/link_prefetcher.hpp"
#include "moves/sparse_visitor.hpp"

namespace spinodal {
namespace {

constexpr NodeId tile_size = 256;
/// How many visits ahead the cache is asked for a row. Its spins follow at half that lead, and
/// their communities at a quarter.
constexpr std::size_t row_lead = 16;

template <std::size_t Width, bool weighted, Reach reach, class Number = double>
class SparseKernel final : public SparseVisitor<Width, weighted, reach, Number> {
  using Visitor = SparseVisitor<Width, weighted, reach, Number>;
  using Visitor::spins, Visitor::patience, Visitor::system_, Visitor::totals_, Visitor::random_;

 public:
  SparseKernel(const SpinSystem& system, Labels start, Label labels, std::span<const Label> within)
      : Visitor(system, std::move(start), labels, within) {}

  SweepTally sweep(NodeId begin, NodeId end, const SweepSettings& settings, Random& random,
                   std::vector<Flip>* log) override {
    this->settings_ = settings;
    this->labels_ran_out_ = false;
    random_ = random;
    if (!settings.sleepless()) patience.resize(system_.size(), 0);
    std::size_t flip_count = 0;
    // Tiles go backwards. Along a band, a community would otherwise take each spin as its turn
    // came.
    for (NodeId last = end; last > begin; last -= std::min(tile_size, last - begin)) {
      const NodeId first = last - std::min(tile_size, last - begin);
      this->allow_for(links_.offsets[last] - links_.offsets[first]);
      std::span<NodeId> nodes = list_awake(first, last);
      if (settings.shuffles) random_.shuffle_few(nodes);
      const std::span<const Flip> flips = visit_tile(nodes, settings);
      flip_count += flips.size();
      if (log != nullptr) log->append_range(flips);
    }
    random = random_;
    return {flip_count, std::exchange(this->links_read_, 0)};
  }

  void replay(std::span<const Flip> flips, bool backwards) override {
    for (auto [node, from, to] : flips) {
      if (backwards) std::swap(from, to);
      totals_.move(node, from, to);
      spins[node] = to;
    }
  }

  /// Those that attract negative links most, the one that charges least, and for the cases that
  /// those miss, the community of a random spin.
  [[nodiscard]] std::vector<Label> attractive_communities(Random& random) const override {
    std::vector<Label> found;
    const bool attracts = system_.form().attracts();
    if (reach != Reach::anywhere || spins.empty() || !(attracts || system_.constrained()))
      return found;
    if (attracts) add_cheapest(3, 0, found);
    add_cheapest(1, std::numeric_limits<double>::max(), found);
    found.push_back(spins[random.below(spins.size())]);
    return found;
  }

 private:
  /// Ranks communities by what they charge the whole system, with each charge capped at `ceiling`.
  void add_cheapest(std::size_t count, double ceiling, std::vector<Label>& found) const {
    const auto capped = [&](double charge) { return std::min(charge, ceiling); };
    const std::vector charges(std::from_range, system_.form().charges(system_.total_mass()) |
                                                   std::views::transform(capped));
    std::vector<double> by_layer(totals_.layered() ? this->label_count : 0);
    for (NodeId spin = 0; totals_.layered() && spin < spins.size(); ++spin) {
      const MassList list = system_.layer_masses().of(spin);
      for (const auto [row, mass] : std::views::zip(list.rows, list.masses)) {
        by_layer[spins[spin]] += charges[row] * mass;
      }
    }
    std::vector<std::pair<double, Label>> cheapest;
    for (Label label = 0; label < this->label_count; ++label) {
      const bool full =
          totals_.constrained() && totals_.load(label).size >= system_.limits().max_size;
      if (full || totals_.is_vacant(label)) continue;
      const auto mass = [&](std::size_t row) { return totals_.mass(label)[row]; };
      const std::pair entry{totals_.layered() ? by_layer[label] : -joining_gain(0, charges, mass),
                            label};
      if (cheapest.size() == count && cheapest.back() < entry) continue;
      cheapest.insert(std::ranges::upper_bound(cheapest, entry), entry);
      cheapest.resize(std::min(cheapest.size(), count));
    }
    found.append_range(cheapest | std::views::values);
  }

  /// The list is padded, so that a visit may look ahead.
  std::span<NodeId> list_awake(NodeId first, NodeId last) {
    std::size_t count = 0;
    if (patience.empty()) {
      count = last - first;
      std::iota(awake_.data(), awake_.data() + count, first);
    } else {
      for (NodeId node = first; node < last; ++node) {
        awake_[count] = node;
        count += static_cast<std::size_t>(patience[node] <= 0);
      }
    }
    std::fill_n(awake_.data() + count, row_lead, first);
    return {awake_.data(), count};
  }

  std::span<const Flip> visit_tile(std::span<const NodeId> nodes, const SweepSettings& settings) {
    if (settings.temperature > 0) return visit_tile<SweepMode::hot>(nodes);
    if constexpr (reach != Reach::refining) {
      if (settings.wakes) return visit_tile<SweepMode::cold>(nodes);
    }
    return visit_tile<SweepMode::sleepless>(nodes);
  }

  /// Screening pays if over two fifths of the links stay in their communities, by a sample.
  template <SweepMode mode>
  std::span<const Flip> visit_tile(std::span<const NodeId> nodes) {
    if constexpr (Visitor::only_attracts) {
      int balance = 0;
      for (const NodeId node : nodes | std::views::stride(16)) {
        const std::span<const NodeId> row = links_.neighbours(node);
        balance += row.empty() || spins[row[row.size() / 2]] == spins[node] ? 3 : -2;
      }
      if (balance <= 0) return visit_each<mode, false>(nodes);
    }
    return visit_each<mode, true>(nodes);
  }

  /// A function of its own with the whole visit inlined, so that its loops get the registers.
  template <SweepMode mode, bool screens>
#ifndef SPINODAL_SANITIZED  // It would take minutes to instrument.
  [[gnu::noinline, gnu::flatten]]
#endif
  std::span<const Flip> visit_each(std::span<const NodeId> nodes) {
    LinkPrefetcher to_spins(links_);
    LinkPrefetcher to_totals(links_);
    LinkPrefetcher to_loads(links_);
    const Label* const labels = spins.data();
    const std::size_t* const offsets = links_.offsets.data();
    // Screening that was chosen looks up few communities, so it waits for them only among more.
    const bool crowded =
        this->label_count > (screens && reach != Reach::anywhere ? 1U << 21 : 1U << 16);
    Flip* flip = flips_.data();
    for (const NodeId& node : nodes) {
      if (scattered_) [[unlikely]] {
        __builtin_prefetch(links_.targets.data() + offsets[(&node)[row_lead]]);
        to_spins.fetch((&node)[row_lead / 2], [&](NodeId other) { return labels + other; });
        if (crowded) {
          to_totals.fetch((&node)[row_lead / 4],
                          [&](NodeId other) { return totals_.mass(labels[other]); });
        }
        if (crowded && totals_.constrained()) {
          to_loads.fetch((&node)[row_lead / 4],
                         [&](NodeId other) { return &totals_.load(labels[other]); });
        }
      }
      // Sleepers leave gaps between the rows, which the processor cannot foresee.
      if constexpr (mode != SweepMode::sleepless) {
        const std::size_t upcoming = offsets[(&node)[row_lead / 4]];
        __builtin_prefetch(links_.targets.data() + upcoming);
        if constexpr (weighted) __builtin_prefetch(links_.weights.data() + upcoming);
      }
      const NodeId visited = flip->node = node;
      const Label own = flip->from = labels[visited];
      const Label to = flip->to = this->template visit<mode, screens>(visited, own);
      flip += static_cast<std::size_t>(to != own);
    }
    return {flips_.data(), flip};
  }

  const Adjacency& links_ = system_.links();
  bool scattered_ = links_are_scattered(links_);
  std::array<NodeId, tile_size + row_lead> awake_;
  std::array<Flip, tile_size> flips_;
};

/// Tries the widths in turn, and takes the last if none is the system's.
template <Reach reach, std::size_t Width, std::size_t... wider>
std::unique_ptr<Kernel> kernel_of_width(const SpinSystem& system, auto&&... arguments) {
  if constexpr (sizeof...(wider) > 0) {
    if (system.width() != Width) return kernel_of_width<reach, wider...>(system, arguments...);
  }
  const auto make = [&]<bool weighted, class Number>() {
    using Made = SparseKernel<Width, weighted, reach, Number>;
    return std::make_unique<Made>(system, std::move(arguments)...);
  };
  if (system.links().weighted()) return make.template operator()<true, double>();
  if constexpr (Width == 1 && reach != Reach::anywhere) {
    if (system.masses_are_counts()) return make.template operator()<false, std::int32_t>();
  }
  return make.template operator()<false, double>();
}

}  // namespace

const GumbelTable& gumbel_noise() {
  static const auto table = [] {
    GumbelTable quantiles{};
    for (auto&& [index, quantile] : std::views::enumerate(quantiles)) {
      const double share = (static_cast<double>(index) + 0.5) / quantiles.size();
      quantile = static_cast<float>(-std::log(-std::log(share)));
    }
    Random(0).shuffle(quantiles);
    return quantiles;
  }();
  return table;
}

std::unique_ptr<Kernel> make_kernel(const SpinSystem& system, std::span<const Label> spins,
                                    std::span<const Label> within) {
  using enum Reach;
  Labels start = spins.empty() ? singletons(system.size()) : Labels(spins.begin(), spins.end());
  const Label labels =
      (spins.empty() ? system.size() : label_bound(spins)) + system.size() / 8 + 16;
  if (!within.empty()) {
    return kernel_of_width<refining, 1, 2, any_width>(system, start, labels, within);
  }
  if (!system.is_signed() && !system.constrained() && system.width() <= 2) {
    return kernel_of_width<neighbours, 1, 2, any_width>(system, start, labels, within);
  }
  return kernel_of_width<anywhere, 1, 2, 4, any_width>(system, start, labels, within);
}

}  // namespace spinodal
