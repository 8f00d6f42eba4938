// What the bounds inside single communities say of a whole partition.

#include <algorithm>

#include "spinodal/cheeger.hpp"

namespace spinodal {

InnerCheeger weakest_community(std::span<const InnerCheeger> communities) {
  InnerCheeger weakest;
  for (const InnerCheeger& community : communities) {
    if (!community.upper) continue;
    const double lower = community.lower.value_or(0);
    weakest = {std::min(weakest.lower.value_or(lower), lower),
               std::min(weakest.upper.value_or(*community.upper), *community.upper)};
  }
  return weakest;
}

InnerCheeger mean_community(std::span<const InnerCheeger> communities) {
  double lower = 0;
  double upper = 0;
  double count = 0;
  for (const InnerCheeger& community : communities) {
    lower += community.lower.value_or(0);
    upper += community.upper.value_or(0);
    count += community.upper ? 1 : 0;
  }
  return count > 0 ? InnerCheeger{lower / count, upper / count} : InnerCheeger{};
}

}  // namespace spinodal
