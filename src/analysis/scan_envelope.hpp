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
  [[nodiscard]] double middle(double low, double high) const {
    return high > floor_ ? std::sqrt(std::max(low, floor_)) * std::sqrt(high) : (low + high) / 2;
  }

 private:
  double floor_;
};

/// The lower envelope of the partitions that it has been offered.
class Envelope {
 public:
  Envelope(double from, double to) : from_(from), to_(to) {}

  /// Keeps the line where it is lower than the envelope by more than rounding.
  void offer(ScanRange line);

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
