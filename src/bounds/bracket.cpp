#include "bounds/bracket.hpp"

#include <algorithm>
#include <cmath>

namespace spinodal::bounds {

Bracket::Bracket(const Part& part, const Precision& precision)
    : part_(&part), precision_(precision), best_(singletons(part.size())) {
  constexpr double least_spacing_in_roundings = 16;
  if (precision_.spacing < least_spacing_in_roundings * precision_.rounding) precision_.spacing = 0;
  prove(part.trivial_bound());
}

void Bracket::offer(Labels labels) {
  const double value = part_->value(labels);
  if (value <= value_) return;
  best_ = std::move(labels);
  value_ = value;
  bound_ = std::max(bound_, value_);
}

void Bracket::prove(double bound) {
  // Both the bound and the value may be off.
  double gap = std::max(bound - value_ + 2 * precision_.rounding, 0.0);
  if (precision_.spacing > 0) gap = std::floor(gap / precision_.spacing) * precision_.spacing;
  if (value_ + gap < bound_) bound_ = value_ + gap;
}

double Bracket::cutoff() const {
  return value_ + std::max(precision_.spacing, precision_.tolerance) - 3 * precision_.rounding;
}

}  // namespace spinodal::bounds
