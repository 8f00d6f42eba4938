// Statistics that skip NaN, the mark of an undefined value, and give it for an empty list.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "spinodal/table.hpp"

namespace spinodal::bench {

inline constexpr double undefined = Table::undefined_real;

/// Infinities count, so the median time to a target that most runs missed is infinite.
inline double median(std::vector<double> values) {
  std::erase_if(values, [](double value) { return std::isnan(value); });
  if (values.empty()) return undefined;
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

inline double largest(const std::vector<double>& values) {
  double result = undefined;
  for (const double value : values) result = std::fmax(result, value);
  return result;
}

inline double smallest(const std::vector<double>& values) {
  double result = undefined;
  for (const double value : values) result = std::fmin(result, value);
  return result;
}

/// Summed from the first value, so that the mean of equal values is exact.
inline double arithmetic_mean(std::vector<double> values) {
  std::erase_if(values, [](double value) { return !std::isfinite(value); });
  if (values.empty()) return undefined;
  double excess = 0;
  for (const double value : values) excess += value - values.front();
  return values.front() + excess / static_cast<double>(values.size());
}

/// For times: of the values that are finite and above 0.
inline double geometric_mean(const std::vector<double>& values) {
  double logs = 0;
  double count = 0;
  for (const double value : values) {
    if (!std::isfinite(value) || value <= 0) continue;
    logs += std::log(value);
    ++count;
  }
  return count > 0 ? std::exp(logs / count) : undefined;
}

struct Estimate {
  std::size_t count = 0;
  double mean = undefined;
  double deviation = undefined;  ///< Of the sample. This and the interval need two values.
  double low = undefined;        ///< Student's 95% interval for the mean.
  double high = undefined;
};

Estimate estimate_mean(std::vector<double> values);

}  // namespace spinodal::bench
