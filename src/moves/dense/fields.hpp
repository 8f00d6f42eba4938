// The Metropolis dynamics on a dense system. A table holds the field that each community exerts on
// each spin, so a visit costs the number of communities, and only a flip costs the number of spins.
// Both run along rows of small integers, up to 32 spins in one vector instruction.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "moves/dense/couplings.hpp"
#include "tasks/task.hpp"

namespace spinodal {

/// What the vector code works on.
struct FieldTable {
  using Value = Couplings::Value;

  const Couplings* couplings;
  std::shared_ptr<Value[]> spins;
  std::shared_ptr<Value[]> fields{};  ///< A row for each community.
  std::vector<NodeId> sizes{};        ///< Of the communities.
  std::size_t empty_rows = 0;         ///< A spin founds a community by joining one.
  std::int64_t gain = 0;              ///< The sum of the couplings inside communities.
  std::size_t flips = 0;
};

/// A state of the spins, with its table of fields. The couplings must outlive it.
class Fields {
 public:
  Fields(const Couplings& couplings, std::span<const Label> spins);

  /// Offers each spin the best community other than its own, which it takes with Metropolis's
  /// chance, as in Zhou, Hao and Goëffon, "A three-phased local search approach for the clique
  /// partitioning problem" (2016). Returns the number of flips.
  std::size_t sweep(double temperature, Task& task);

  [[nodiscard]] Labels spins() const {
    return {table_.spins.get(), table_.spins.get() + table_.couplings->size()};
  }
  /// How far H is below that of singletons, in the couplings' integers.
  [[nodiscard]] std::int64_t gain() const { return table_.gain; }

 private:
  void add_row();
  void drop_empty_rows();

  FieldTable table_;
  std::size_t row_capacity_ = 0;
};

}  // namespace spinodal
