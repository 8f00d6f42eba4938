#pragma once

#include <algorithm>

namespace spinodal {

/// The second heaviest of a node's weights, or 0 until two are positive. A single heavy link says
/// that two nodes are close, and nothing of a group, so this caps what a link counts for.
class SecondHeaviest {
 public:
  void add(double weight) {
    second_ = std::max(second_, std::min(heaviest_, weight));
    heaviest_ = std::max(heaviest_, weight);
  }

  [[nodiscard]] double weight() const { return second_; }

 private:
  double heaviest_ = 0;
  double second_ = 0;
};

}  // namespace spinodal
