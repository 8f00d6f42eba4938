#include "generate/wiring.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>

namespace spinodal::generators {
namespace {

/// A set of node pairs by linear probing. A node-based set would take four times the memory.
class PairSet {
 public:
  explicit PairSet(std::size_t capacity)
      : slots_(std::bit_ceil(capacity + capacity / 2 + 2), vacant),
        shift_(64 - std::countr_zero(slots_.size())) {}

  /// False if the pair was there already.
  bool insert(NodeId first, NodeId second) {
    const std::uint64_t key = key_of(first, second);
    return std::exchange(slots_[find(key)], key) == vacant;
  }

  void erase(NodeId first, NodeId second) {
    std::size_t slot = find(key_of(first, second));
    slots_[slot] = vacant;
    // The gap would hide the rest of this run from later searches.
    for (slot = after(slot); slots_[slot] != vacant; slot = after(slot)) {
      const std::uint64_t key = std::exchange(slots_[slot], vacant);
      slots_[find(key)] = key;
    }
  }

 private:
  static constexpr std::uint64_t vacant = ~std::uint64_t{0};

  static std::uint64_t key_of(NodeId first, NodeId second) {
    return std::uint64_t{std::min(first, second)} << 32 | std::max(first, second);
  }
  [[nodiscard]] std::size_t after(std::size_t slot) const {
    return (slot + 1) & (slots_.size() - 1);
  }
  [[nodiscard]] std::size_t find(std::uint64_t key) const {
    std::size_t slot = Random(key)() >> shift_;
    while (slots_[slot] != vacant && slots_[slot] != key) slot = after(slot);
    return slot;
  }

  Buffer<std::uint64_t> slots_;
  int shift_;
};

}  // namespace

Pairs wire_stubs(std::vector<NodeId> stubs, std::span<const Label> apart, Random random) {
  constexpr int max_trades = 400;
  random.shuffle(stubs);
  PairSet present(stubs.size() / 2);
  const auto claim = [&](NodeId first, NodeId second) {
    const bool allowed = apart.empty() ? first != second : apart[first] != apart[second];
    return allowed && present.insert(first, second);
  };
  Pairs edges;
  edges.reserve(stubs.size() / 2);
  Pairs refused;
  for (std::size_t stub = 1; stub < stubs.size(); stub += 2) {
    (claim(stubs[stub - 1], stubs[stub]) ? edges : refused)
        .emplace_back(stubs[stub - 1], stubs[stub]);
  }
  // A refused stub takes the place of one end of a random edge, and that end looks for a place in
  // its turn. The shared allowance keeps the time linear when the degrees cannot be met.
  std::size_t allowance = edges.empty() ? 0 : 20 * stubs.size() + max_trades;
  for (auto [first, second] : refused) {
    for (int trade = 0; trade < max_trades && allowance > 0; ++trade, --allowance) {
      auto& [kept, displaced] = edges[random.below(edges.size())];
      if (random.below(2) == 0) std::swap(kept, displaced);
      std::swap(first, second);
      if (!claim(kept, first)) continue;
      present.erase(kept, displaced);
      std::swap(displaced, first);
      if (claim(first, second)) {
        edges.emplace_back(first, second);
        break;
      }
    }
  }
  return edges;
}

}  // namespace spinodal::generators
