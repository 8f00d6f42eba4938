// The cross-entropy method (Rubinstein 1999) on independent yes-or-no choices: draw samples, keep
// the best, and move the chances towards what those chose. What a choice means is the caller's.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "tasks/random.hpp"

namespace spinodal {

/// One sample: 0 or 1 for each choice.
using Draw = std::vector<std::uint8_t>;

struct LearningRule {
  double elite_share = 0.1;
  double smoothing = 0.7;  ///< The weight of the new fit. 0 turns learning off.
  /// The chances stand still when `patience` rounds in a row diverge by less than `tolerance`.
  double tolerance = 1e-4;
  unsigned patience = 3;
};

struct LearningRound {
  std::vector<std::size_t> elite;  ///< Indices of samples, lowest energy first, ties by index.
  double threshold = 0;            ///< The highest energy in the elite.
  double entropy = 0;              ///< Of the new chances, in bits for each choice.
  double divergence = 0;           ///< Jensen-Shannon, old to new, in bits for each choice.
};

class EliteLearner {
 public:
  /// A chance of 0 or 1 stays as it is for as long as the samples obey it. Throws UsageError for a
  /// share outside (0, 1] or a smoothing outside [0, 1].
  EliteLearner(std::vector<double> chances, const LearningRule& rule);

  [[nodiscard]] std::span<const double> chances() const { return chances_; }
  /// Safe to call from many threads at once.
  [[nodiscard]] Draw draw(Random& random) const;

  /// Fits the elite by maximum likelihood, and smooths. There must be a sample.
  LearningRound learn(std::span<const Draw> samples, std::span<const double> energies);

  [[nodiscard]] bool stands_still() const { return still_rounds_ >= rule_.patience; }

 private:
  std::vector<double> chances_;
  LearningRule rule_;
  unsigned still_rounds_ = 0;
};

}  // namespace spinodal
