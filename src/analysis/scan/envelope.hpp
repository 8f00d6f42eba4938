#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "spinodal/scan.hpp"

namespace spinodal {

/// Resolutions compare by ratio. A scan that starts at 0 needs a floor for that to be finite.
class ResolutionAxis {
 public:
  ResolutionAxis(double from, double to) : floor_(from > 0 ? from : to / 1000) {}

  /// The logarithm of the ratio.
  [[nodiscard]] double width(double low, double high) const {
    return std::log(std::max(high, floor_)) - std::log(std::max(low, floor_));
  }
  /// That share of the way from low to high.
  [[nodiscard]] double between(double low, double high, double share) const {
    if (high <= floor_) return std::lerp(low, high, share);
    return std::min(high, std::max(low, floor_) * std::exp(share * width(low, high)));
  }
  [[nodiscard]] double middle(double low, double high) const { return between(low, high, 0.5); }

 private:
  double floor_;
};

/// The lower envelope of the partitions that it has been offered.
class Envelope {
 public:
  Envelope(double from, double to) : from_(from), to_(to) {}

  /// Whether the line is somewhere lower by more than rounding.
  [[nodiscard]] bool is_beaten_by(const ScanRange& line) const;
  /// Keeps the line wherever it is that low.
  void offer(ScanRange line);

  /// Where a line comes closest, and how far above it stays. There must be a range.
  struct Approach {
    double corner = 0;
    double gap = 0;
  };
  [[nodiscard]] Approach approach(const ScanRange& line) const;
  [[nodiscard]] const ScanRange& range_at(double resolution) const {
    return *std::ranges::lower_bound(ranges_, std::min(resolution, to_), {}, &ScanRange::to);
  }

  [[nodiscard]] const std::vector<ScanRange>& ranges() const { return ranges_; }
  [[nodiscard]] std::vector<ScanRange> take_ranges() && { return std::move(ranges_); }

  /// Corner i is where range i starts, and the last corner is where the scan ends.
  [[nodiscard]] double corner(std::size_t index) const {
    return index < ranges_.size() ? ranges_[index].from : to_;
  }

 private:
  double from_;
  double to_;
  std::vector<ScanRange> ranges_;
};

}  // namespace spinodal
