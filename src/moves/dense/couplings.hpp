#pragma once

#include <cstdint>

#include "model/spin_system.hpp"

namespace spinodal {

/// A system as one full matrix: what each pair of spins gains by sharing a community, with the null
/// model's charge taken off. It is rounded to 16-bit integers, whose sums are exact in any order,
/// so no result depends on the width of the processor's vectors.
class Couplings {
 public:
  using Value = std::int16_t;
  /// Rows are padded with zeros to a multiple of this, which is the widest vector in use.
  static constexpr std::size_t block = 32;
  static constexpr NodeId most_spins = 8192;  ///< They take 128 MiB.

  explicit Couplings(const SpinSystem& system);

  [[nodiscard]] NodeId size() const { return size_; }
  [[nodiscard]] std::size_t stride() const { return stride_; }
  [[nodiscard]] const Value* row(std::size_t spin) const { return values_.get() + spin * stride_; }
  /// The integers for a unit of weight.
  [[nodiscard]] double scale() const { return scale_; }
  /// The spread of the field that a spin feels from a random set, in units of weight. A glass
  /// freezes at a fixed share of it. It is the root of a typical row's summed squares, as if the
  /// row repelled as it attracts: however strong a repulsion is, it holds no community together.
  [[nodiscard]] double field_spread() const { return field_spread_; }

 private:
  NodeId size_;
  std::size_t stride_;
  double scale_ = 1;
  double field_spread_ = 0;
  std::shared_ptr<Value[]> values_;
};

/// Zeros, aligned for any vector.
std::shared_ptr<Couplings::Value[]> aligned_zeros(std::size_t count);

}  // namespace spinodal
