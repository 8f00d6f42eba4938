#pragma once

#include "bounds/part.hpp"
#include "bounds/precision.hpp"

namespace spinodal::bounds {

/// What is known of a part's optimum: the best partition below it, and the best bound above it.
/// Every method reports to it, and gains from what the others found.
class Bracket {
 public:
  /// The part must outlive it. It starts with every node alone, and with the trivial bound.
  Bracket(const Part& part, const Precision& precision);

  /// Keeps the partition if it is the best so far.
  void offer(Labels labels);
  /// Takes a bound that holds for the part's weights as they are stored.
  void prove(double bound);

  [[nodiscard]] const Part& part() const { return *part_; }
  [[nodiscard]] const Labels& best() const { return best_; }
  [[nodiscard]] double value() const { return value_; }
  [[nodiscard]] double bound() const { return bound_; }
  [[nodiscard]] double tolerance() const { return precision_.tolerance; }
  /// Proving this much, or less, closes the bracket.
  [[nodiscard]] double cutoff() const;
  [[nodiscard]] bool closed() const { return exact() || bound_ <= value_ + precision_.tolerance; }
  /// Whether the spacing of the values leaves no room for a better one.
  [[nodiscard]] bool exact() const { return bound_ - value_ < precision_.spacing / 2; }

 private:
  const Part* part_;
  Precision precision_;
  Labels best_;
  double value_ = 0;
  double bound_ = std::numeric_limits<double>::infinity();
};

}  // namespace spinodal::bounds
