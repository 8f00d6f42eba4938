#include "moves/dense/couplings.hpp"

#include <hwy/aligned_allocator.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "tasks/parallel.hpp"

namespace spinodal {
namespace {

constexpr std::size_t rows_at_once = 64;
/// Leaves room in 16 bits for thermal noise, at the temperatures where a glass melts.
constexpr double highest_field_spread = 2048;

void fill_gains(const SpinSystem& system, NodeId spin, std::vector<double>& gains) {
  const std::vector charges(std::from_range, system.form().charges(system.mass(spin)));
  gains.assign(system.size(), 0.0);
  system.for_each_link(spin, [&](NodeId other, double weight) { gains[other] += weight; });
  for (NodeId other = 0; other < system.size(); ++other) {
    const double* const mass = system.mass(other);
    gains[other] = joining_gain(gains[other], charges, [&](std::size_t row) { return mass[row]; });
  }
  gains[spin] = 0;
}

/// Calls visit(spin, gains) for every spin, on all threads.
void for_each_row(const SpinSystem& system, auto visit) {
  parallel_ranges(system.size(), rows_at_once, [&](NodeId begin, NodeId end) {
    std::vector<double> gains;
    for (NodeId spin = begin; spin < end; ++spin) {
      fill_gains(system, spin, gains);
      visit(spin, gains);
    }
  });
}

}  // namespace

std::shared_ptr<Couplings::Value[]> aligned_zeros(std::size_t count) {
  auto values = hwy::AllocateAligned<Couplings::Value>(count + 1);
  if (!values) throw std::bad_alloc();
  std::fill_n(values.get(), count, 0);
  return values;
}

Couplings::Couplings(const SpinSystem& system)
    : size_(system.size()),
      stride_(piece_count(size_, block) * block),
      values_(aligned_zeros(size_ * stride_)) {
  // In this unit no square overflows or vanishes.
  const double unit = std::ldexp(1.0, std::ilogb(system.absolute_link_weight()));
  std::vector<double> reaches(size_);  // The most that a field can be, of either sign.
  std::vector<double> squares(size_);
  for_each_row(system, [&](NodeId spin, std::span<const double> gains) {
    double sum = 0;
    double absolute = 0;
    double square = 0;
    for (const double gain : gains) {
      sum += gain;
      absolute += std::abs(gain);
      square += gain > 0 ? 2 * (gain / unit) * (gain / unit) : 0;
    }
    reaches[spin] = (absolute + std::abs(sum)) / 2;
    squares[spin] = square;
  });
  field_spread_ = unit * std::sqrt(std::ranges::fold_left(squares, 0.0, std::plus()) / size_);
  // Where nothing attracts, any temperature will do.
  if (field_spread_ == 0) {
    field_spread_ = 1;
    return;
  }
  // Rounding adds at most 1 for each entry.
  const double room = std::numeric_limits<Value>::max() - static_cast<double>(size_);
  scale_ = std::min(room / std::ranges::max(reaches), highest_field_spread / field_spread_);
  // Whole weights then stay exact.
  if (scale_ >= 1) scale_ = std::floor(scale_);
  for_each_row(system, [&](NodeId spin, std::span<const double> gains) {
    // Equal charges would all round the same way, and so shift the resolution. So what one entry
    // loses goes to the next.
    double lost = 0;
    for (std::size_t other = 0; other < spin; ++other) {
      const double exact = gains[other] * scale_ + lost;
      const auto rounded = static_cast<Value>(std::lrint(exact));
      values_.get()[spin * stride_ + other] = values_.get()[other * stride_ + spin] = rounded;
      lost = exact - rounded;
    }
  });
}

}  // namespace spinodal
