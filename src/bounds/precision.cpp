#include "bounds/precision.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

namespace spinodal::bounds {
namespace {

constexpr std::int64_t largest_denominator = 1'000'000'000;

bool all_whole(std::span<const double> numbers) {
  return std::ranges::all_of(numbers, [](double number) { return number == std::floor(number); });
}

/// That of a fraction which equals the number but for rounding, from its continued fraction.
std::optional<std::int64_t> denominator_of(double number) {
  const long double slack = 4 * std::numeric_limits<double>::epsilon() * number;
  long double rest = number;
  long double previous = 0;
  for (long double denominator = 1; denominator <= largest_denominator;) {
    const long double numerator = number * denominator;
    if (std::abs(numerator - std::round(numerator)) <= slack * denominator) {
      return static_cast<std::int64_t>(denominator);
    }
    rest = 1 / (rest - std::floor(rest));
    previous = std::exchange(denominator, std::floor(rest) * denominator + previous);
  }
  return std::nullopt;
}

}  // namespace

double tolerated_gap(const Hamiltonian& hamiltonian) {
  std::vector sizes(std::from_range, hamiltonian.graph().links().weights);
  for (double& size : sizes) size = std::abs(size);
  const auto middle = sizes.begin() + std::ssize(sizes) / 2;
  std::ranges::nth_element(sizes, middle);
  return std::min(1e-9 * hamiltonian.total_weight(), 1e-3 * (sizes.empty() ? 1 : *middle));
}

double energy_spacing(const Hamiltonian& hamiltonian) {
  if (!all_whole(hamiltonian.graph().links().weights)) return 0;
  const bool whole_masses = all_whole(hamiltonian.masses());
  std::int64_t common = 1;
  for (const NullForm::Row& row : hamiltonian.form().rows) {
    const auto denominator = denominator_of(std::abs(row.factor));
    if (!denominator || (row.factor != 0 && !whole_masses)) return 0;
    common = std::lcm(common, *denominator);
    if (common > largest_denominator) return 0;
  }
  return 1 / static_cast<double>(common);
}

}  // namespace spinodal::bounds
