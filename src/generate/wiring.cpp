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

class Wiring {
 public:
  Wiring(std::size_t stub_count, std::span<const Label> apart, Random random)
      : apart_(apart), random_(random), present_(stub_count / 2), trades_left_(20 * stub_count) {
    edges_.reserve(stub_count / 2);
  }

  /// Pairs the stubs at random, and leaves in the list those whose pair was refused.
  void match(std::vector<NodeId>& stubs) {
    random_.shuffle(stubs);
    std::size_t refused = 0;
    for (std::size_t stub = 1; stub < stubs.size(); stub += 2) {
      if (link(stubs[stub - 1], stubs[stub])) continue;
      stubs[refused++] = stubs[stub - 1];
      stubs[refused++] = stubs[stub];
    }
    stubs.resize(refused);
  }

  /// A refused stub takes the place of one end of a random edge, and that end looks for a place
  /// in its turn. The shared allowance keeps the time linear when the degrees cannot be met.
  void trade(NodeId first, NodeId second) {
    constexpr int max_trades = 400;
    for (int count = 0; count < max_trades && trades_left_ > 0 && !edges_.empty(); ++count) {
      --trades_left_;
      auto& [kept, displaced] = edges_[random_.below(edges_.size())];
      if (random_.below(2) == 0) std::swap(kept, displaced);
      std::swap(first, second);
      if (!claim(kept, first)) continue;
      present_.erase(kept, displaced);
      std::swap(displaced, first);
      if (link(first, second)) return;
    }
  }

  Pairs take_edges() { return std::move(edges_); }

 private:
  bool claim(NodeId first, NodeId second) {
    const bool allowed = apart_.empty() ? first != second : apart_[first] != apart_[second];
    return allowed && present_.insert(first, second);
  }

  bool link(NodeId first, NodeId second) {
    if (!claim(first, second)) return false;
    edges_.emplace_back(first, second);
    return true;
  }

  std::span<const Label> apart_;
  Random random_;
  PairSet present_;
  Pairs edges_;
  std::size_t trades_left_;
};

}  // namespace

Pairs wire_stubs(std::vector<NodeId> stubs, std::span<const Label> apart, Random random) {
  // Between two groups, only matching again can place a pair of stubs from the same group.
  const int matchings = apart.empty() ? 1 : 20;
  Wiring wiring(stubs.size(), apart, random);
  for (int round = 0; round < matchings; ++round) wiring.match(stubs);
  for (std::size_t stub = 1; stub < stubs.size(); stub += 2) {
    wiring.trade(stubs[stub - 1], stubs[stub]);
  }
  return wiring.take_edges();
}

}  // namespace spinodal::generators
