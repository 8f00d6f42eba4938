#include "model/sparse_totals.hpp"

namespace spinodal {
namespace {

/// A row has no more communities than spins, so no table is more than half full.
constexpr std::size_t slots_per_spin = 2;
/// A slot for every label saves the search, and is worth this much more memory.
constexpr std::size_t most_direct_slots = 2;

}  // namespace

SparseTotals::SparseTotals(const SparseMasses& masses, std::size_t label_count)
    : masses_(&masses), tables_(masses.width), spin_counts_(label_count, 0) {
  for (const std::uint32_t row : masses.rows) tables_[row].size += slots_per_spin;
  std::size_t used = 0;
  for (Table& table : tables_) {
    table.hashed = label_count > most_direct_slots * table.size;
    table.size = table.hashed ? table.size + 1 : label_count;
    table.begin = used;
    used += table.size;
  }
  slots_.resize(used);
}

void SparseTotals::add(NodeId spin, Label label, int sign) {
  spin_counts_[label] += static_cast<NodeId>(sign);
  const MassList list = masses_->of(spin);
  for (std::size_t place = 0; place < list.rows.size(); ++place) {
    const Table& table = tables_[list.rows[place]];
    const std::size_t slot = find(table, label);
    slots_[slot] = {label, slots_[slot].mass + sign * list.masses[place]};
    if (table.hashed && slots_[slot].mass == 0) vacate(table, slot);
  }
}

/// Later entries move back, so that no search meets an empty slot before its own.
void SparseTotals::vacate(const Table& table, std::size_t slot) {
  const auto distance = [&](std::size_t from, std::size_t to) {
    return to >= from ? to - from : to + table.size - from;
  };
  for (std::size_t next = table.after(slot); slots_[next].label != no_label;
       next = table.after(next)) {
    if (distance(table.home(slots_[next].label), next) < distance(slot, next)) continue;
    slots_[slot] = slots_[next];
    slot = next;
  }
  slots_[slot] = {};
}

}  // namespace spinodal
