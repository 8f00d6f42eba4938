#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>

namespace spinodal {

/// SplitMix64 (Steele, Lea and Flood 2014). Its one word of state makes a stream for each task
/// free, and unlike the standard distributions its draws are the same in every standard library.
class Random {
 public:
  using result_type = std::uint64_t;

  explicit Random(std::uint64_t seed) : state_(mix(seed + step)) {}

  /// An independent stream for a task. It does not advance this one.
  [[nodiscard]] Random stream(std::uint64_t index) const { return Random(state_ ^ mix(~index)); }

  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return std::numeric_limits<result_type>::max(); }
  result_type operator()() { return mix(state_ += step); }

  /// Uniform on 0 to bound - 1.
  template <class Integer>
  Integer below(Integer bound) {
    return static_cast<Integer>((__uint128_t{(*this)()} * static_cast<std::uint64_t>(bound)) >> 64);
  }

  /// Uniform on [0, 1).
  double uniform() { return static_cast<double>((*this)() >> 11) * 0x1p-53; }

  /// Between two positive numbers, with every ratio as likely at one end as at the other.
  double log_uniform(double low, double high) { return low * std::pow(high / low, uniform()); }

  template <class Range>
  void shuffle(Range& items) {
    for (std::size_t count = items.size(); count > 1; --count) {
      std::swap(items[count - 1], items[below(count)]);
    }
  }

  /// Quicker, for at most 256 items: each draw has the bits for several swaps.
  template <class Range>
  void shuffle_few(Range& items) {
    std::uint64_t bits = 0;
    for (std::size_t count = items.size(); count > 1; --count) {
      if (count % 4 == items.size() % 4) bits = (*this)();
      const __uint128_t product = __uint128_t{bits} * count;
      std::swap(items[count - 1], items[static_cast<std::size_t>(product >> 64)]);
      bits = static_cast<std::uint64_t>(product);
    }
  }

 private:
  static constexpr std::uint64_t step = 0x9e3779b97f4a7c15;

  static constexpr std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  std::uint64_t state_;
};

}  // namespace spinodal
