#pragma once

#include <cmath>

namespace spinodal {

inline double ln_factorial(double count) {
  int sign = 0;  // std::lgamma writes it to a global, which threads would race for.
  return ::lgamma_r(count + 1, &sign);
}

inline double ln_binomial(double count, double chosen) {
  return ln_factorial(count) - ln_factorial(chosen) - ln_factorial(count - chosen);
}

}  // namespace spinodal
