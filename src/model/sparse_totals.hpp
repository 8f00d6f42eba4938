// The mass of each community in each row of a layered system. Most are 0, so each row has a hash
// table of the rest. A sweep takes the spins layer after layer, which keeps one table in the cache.
#pragma once

#include <vector>

#include "model/sparse_masses.hpp"

namespace spinodal {

class SparseTotals {
 public:
  SparseTotals() = default;
  /// All communities start empty. The masses must outlive it, and their sums must be exact.
  SparseTotals(const SparseMasses& masses, std::size_t label_count);

  [[nodiscard]] double mass(Label label, std::size_t row) const {
    return slots_[find(tables_[row], label)].mass;
  }
  [[nodiscard]] NodeId spin_count(Label label) const { return spin_counts_[label]; }
  /// With the sign -1 it takes the spin away.
  void add(NodeId spin, Label label, int sign);

 private:
  struct Slot {
    Label label = no_label;
    double mass = 0;
  };
  struct Table {
    std::size_t begin = 0;
    std::size_t size = 0;
    bool hashed = false;  ///< Otherwise it has a slot for every label.

    [[nodiscard]] std::size_t home(Label label) const {
      const Label golden = label * 0x9e3779b1;
      return begin + (hashed ? (golden * size) >> 32 : label);
    }
    [[nodiscard]] std::size_t after(std::size_t slot) const {
      return slot + 1 == begin + size ? begin : slot + 1;
    }
  };

  /// The label's slot, or the empty one that it would take.
  [[nodiscard]] std::size_t find(const Table& table, Label label) const {
    std::size_t slot = table.home(label);
    while (slots_[slot].label != label && slots_[slot].label != no_label) slot = table.after(slot);
    return slot;
  }
  void vacate(const Table& table, std::size_t slot);

  const SparseMasses* masses_ = nullptr;
  std::vector<Table> tables_;
  Buffer<Slot> slots_;
  Buffer<NodeId> spin_counts_;
};

}  // namespace spinodal
