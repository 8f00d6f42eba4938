#include "moves/gumbel.hpp"

#include <cmath>

#include "tasks/random.hpp"

namespace spinodal {

const std::array<float, gumbel_count>& gumbel_noise() {
  static const auto table = [] {
    std::array<float, gumbel_count> quantiles{};
    for (std::size_t index = 0; index < gumbel_count; ++index) {
      const double share = (static_cast<double>(index) + 0.5) / gumbel_count;
      quantiles[index] = static_cast<float>(-std::log(-std::log(share)));
    }
    Random(0).shuffle(quantiles);
    return quantiles;
  }();
  return table;
}

}  // namespace spinodal
