// A table of link weights by community must tell an entry that no link has reached from one whose
// links cancel. Weights of both signs can add up to zero, but never to minus zero.
#pragma once

#include <bit>
#include <cstdint>
#include <type_traits>

namespace spinodal {

/// An integer `Number` counts links, which cannot cancel.
template <class Number>
inline constexpr auto untouched = static_cast<Number>(-0.0);

template <class Number>
bool is_untouched(Number sum) {
  if constexpr (std::is_integral_v<Number>) {
    return sum == 0;
  } else {
    return std::bit_cast<std::uint64_t>(sum) == std::bit_cast<std::uint64_t>(untouched<Number>);
  }
}

/// Returns 1 for the first link to reach the sum, and otherwise 0.
template <class Number>
std::size_t add_link(Number& sum, Number weight) {
  const Number before = sum;
  sum = before + weight;
  return is_untouched(before) ? 1 : 0;
}

/// Zero unless the condition holds. It masks, since compilers turn a product with a condition into
/// a branch.
inline double weight_if(bool condition, double weight) {
  return std::bit_cast<double>(std::bit_cast<std::uint64_t>(weight) &
                               -static_cast<std::uint64_t>(condition));
}

}  // namespace spinodal
