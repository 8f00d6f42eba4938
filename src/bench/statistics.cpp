#include "bench/statistics.hpp"

#include <boost/math/distributions/students_t.hpp>

namespace spinodal::bench {

Estimate estimate_mean(std::vector<double> values) {
  constexpr double upper_quantile = 0.975;
  std::erase_if(values, [](double value) { return !std::isfinite(value); });
  Estimate estimate{values.size(), arithmetic_mean(values)};
  if (values.size() < 2) return estimate;
  const auto count = static_cast<double>(values.size());
  double squares = 0;
  for (const double value : values) squares += (value - estimate.mean) * (value - estimate.mean);
  estimate.deviation = std::sqrt(squares / (count - 1));
  const double margin = quantile(boost::math::students_t(count - 1), upper_quantile) *
                        estimate.deviation / std::sqrt(count);
  estimate.low = estimate.mean - margin;
  estimate.high = estimate.mean + margin;
  return estimate;
}

}  // namespace spinodal::bench
