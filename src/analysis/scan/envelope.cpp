#include "analysis/scan/envelope.hpp"

namespace spinodal {
namespace {

bool undercuts(const ScanRange& line, const ScanRange& other, double resolution) {
  const double rounding = 1e-12 * (std::abs(other.intercept) + std::abs(other.slope) * resolution);
  return (line.intercept - other.intercept) + (line.slope - other.slope) * resolution < -rounding;
}

double crossing(const ScanRange& left, const ScanRange& right) {
  return (right.intercept - left.intercept) / (left.slope - right.slope);
}

}  // namespace

Envelope::Approach Envelope::approach(const ScanRange& line) const {
  // Slopes fall from range to range, so the gap shrinks until they pass the line's.
  const auto next =
      std::ranges::lower_bound(ranges_, line.slope, std::greater(), &ScanRange::slope);
  const ScanRange& range = next == ranges_.end() ? ranges_.back() : *next;
  const double corner = next == ranges_.end() ? to_ : range.from;
  return {corner, (line.intercept - range.intercept) + (line.slope - range.slope) * corner};
}

bool Envelope::is_beaten_by(const ScanRange& line) const {
  return ranges_.empty() || std::ranges::any_of(ranges_, [&](const ScanRange& range) {
           return undercuts(line, range, range.from) || undercuts(line, range, range.to);
         });
}

void Envelope::offer(ScanRange line) {
  if (!is_beaten_by(line)) return;
  // The envelope is concave, so the ranges that survive are a prefix and a suffix.
  const auto first = std::ranges::find_if_not(ranges_, [&](const ScanRange& range) {
    return range.slope > line.slope && undercuts(range, line, range.from);
  });
  const auto last = std::find_if(first, ranges_.end(), [&](const ScanRange& range) {
    return range.slope < line.slope && undercuts(range, line, range.to);
  });
  line.from = from_;
  line.to = to_;
  if (first != ranges_.begin()) line.from = first[-1].to = crossing(first[-1], line);
  if (last != ranges_.end()) line.to = last->from = crossing(line, *last);
  ranges_.insert(ranges_.erase(first, last), std::move(line));
}

}  // namespace spinodal
