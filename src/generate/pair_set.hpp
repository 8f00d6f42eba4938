#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>

#include "spinodal/graph.hpp"

namespace spinodal::generators {

/// A set of unordered node pairs by linear probing. A node-based set would take four times the
/// memory.
class PairSet {
 public:
  explicit PairSet(std::size_t capacity)
      : slots_(std::bit_ceil(capacity + capacity / 2 + 2), vacant),
        shift_(64 - std::countr_zero(slots_.size())) {}

  [[nodiscard]] bool contains(NodeId first, NodeId second) const {
    return slots_[find(key_of(first, second))] != vacant;
  }
  void prefetch(NodeId first, NodeId second) const {
    __builtin_prefetch(&slots_[home(key_of(first, second))]);
  }

  /// False if the pair was there already.
  bool insert(NodeId first, NodeId second) {
    const std::uint64_t key = key_of(first, second);
    return std::exchange(slots_[find(key)], key) == vacant;
  }

  void erase(NodeId first, NodeId second) {
    std::size_t gap = find(key_of(first, second));
    // A gap would hide the rest of its run from later searches, so keys that probed past it move
    // up.
    const std::size_t mask = slots_.size() - 1;
    for (std::size_t slot = after(gap); slots_[slot] != vacant; slot = after(slot)) {
      if (((slot - home(slots_[slot])) & mask) < ((slot - gap) & mask)) continue;
      slots_[gap] = slots_[slot];
      gap = slot;
    }
    slots_[gap] = vacant;
  }

 private:
  static constexpr std::uint64_t vacant = ~std::uint64_t{0};

  static std::uint64_t key_of(NodeId first, NodeId second) {
    return std::uint64_t{std::min(first, second)} << 32 | std::max(first, second);
  }
  [[nodiscard]] std::size_t home(std::uint64_t key) const {
    constexpr std::uint64_t golden = 0x9e3779b97f4a7c15;
    return (key ^ (key >> 29)) * golden >> shift_;
  }
  [[nodiscard]] std::size_t after(std::size_t slot) const {
    return (slot + 1) & (slots_.size() - 1);
  }
  [[nodiscard]] std::size_t find(std::uint64_t key) const {
    std::size_t slot = home(key);
    while (slots_[slot] != vacant && slots_[slot] != key) slot = after(slot);
    return slot;
  }

  Buffer<std::uint64_t> slots_;
  int shift_;
};

}  // namespace spinodal::generators
