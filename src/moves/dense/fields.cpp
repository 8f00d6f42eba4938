#include "moves/dense/fields.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "moves/dense/sweep.hpp"

namespace spinodal {
namespace {

using Value = Couplings::Value;

constexpr std::size_t noise_period = Couplings::most_spins;
constexpr double noise_unit = 2048;

/// Quantiles of the exponential distribution, shuffled, and then the same again. A sweep reads on
/// from a random place.
const std::vector<Value>& exponential_noise() {
  static const auto table = [] {
    std::vector<Value> values(noise_period);
    for (auto&& [index, value] : std::views::enumerate(values)) {
      value = static_cast<Value>(-noise_unit *
                                 std::log((static_cast<double>(index) + 0.5) / noise_period));
    }
    Random(0).shuffle(values);
    values.append_range(auto(values));
    return values;
  }();
  return table;
}

}  // namespace

Fields::Fields(const Couplings& couplings, std::span<const Label> spins)
    : table_{&couplings, aligned_zeros(couplings.stride())} {
  const std::size_t stride = couplings.stride();
  for (Label label = 0, bound = label_bound(spins); label <= bound; ++label) add_row();
  for (NodeId spin = 0; spin < spins.size(); ++spin) {
    table_.spins.get()[spin] = static_cast<Value>(spins[spin]);
    table_.empty_rows -= static_cast<std::size_t>(table_.sizes[spins[spin]]++ == 0);
    Value* const row = table_.fields.get() + spins[spin] * stride;
    table_.gain += row[spin];
    std::transform(row, row + stride, couplings.row(spin), row, std::plus<Value>());
  }
}

std::size_t Fields::sweep(double temperature, Task& task) {
  task.deadline.abandon_if_passed();
  // Each row slows every visit, but dropping one costs as much as a few flips.
  if (table_.empty_rows > 2 + table_.sizes.size() / 8) drop_empty_rows();
  const double heat = std::min<double>(temperature * table_.couplings->scale() * 65536 / noise_unit,
                                       std::numeric_limits<Value>::max());
  const Value* const noise = exponential_noise().data() + task.random.below(noise_period);
  for (std::size_t next = 0; next < table_.couplings->size();) {
    if (table_.empty_rows == 0) add_row();
    next = sweep_blocks(table_, next, noise, static_cast<Value>(heat));
  }
  return std::exchange(table_.flips, 0);
}

void Fields::add_row() {
  const std::size_t stride = table_.couplings->stride();
  if (table_.sizes.size() == row_capacity_) {
    row_capacity_ = 2 * row_capacity_ + 16;
    auto larger = aligned_zeros(row_capacity_ * stride);
    std::copy_n(table_.fields.get(), table_.sizes.size() * stride, larger.get());
    table_.fields = std::move(larger);
  }
  table_.sizes.push_back(0);
  ++table_.empty_rows;
}

/// An empty row is all zeros, and they are swapped to the end.
void Fields::drop_empty_rows() {
  const std::size_t stride = table_.couplings->stride();
  const auto row = [&](std::size_t label) { return table_.fields.get() + label * stride; };
  std::vector<Value> renamed(table_.sizes.size());
  std::size_t kept = 0;
  for (std::size_t label = 0; label < renamed.size(); ++label) {
    if (table_.sizes[label] == 0) continue;
    if (label != kept) std::swap_ranges(row(label), row(label + 1), row(kept));
    renamed[label] = static_cast<Value>(kept);
    table_.sizes[kept++] = table_.sizes[label];
  }
  for (Value& spin : std::span(table_.spins.get(), table_.couplings->size())) {
    spin = renamed[static_cast<std::size_t>(spin)];
  }
  table_.sizes.resize(kept);
  table_.empty_rows = 0;
}

}  // namespace spinodal
