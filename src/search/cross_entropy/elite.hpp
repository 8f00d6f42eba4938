// The cross-entropy method on independent yes-or-no choices: draw samples, keep
// the best, and move the chances towards what those chose. What a choice means is the caller's.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "tasks/random.hpp"

namespace spinodal {

/// One sample: 0 or 1 for each choice.
using Draw = std::vector<std::uint8_t>;

struct LearningRule {
  double elite_share = 0.1;
  double smoothing = 0.7;  ///< The weight of the new fit. 0 turns learning off.
  /// Learning has converged when `patience` rounds in a row diverge by less than `tolerance` times
  /// the square of the smoothing, with which a step's divergence grows.
  double tolerance = 1e-4;
  unsigned patience = 3;
  /// Among ties the elite can drift for ever, so it also ends when the smoothings add up to this.
  double most_steps = 100;

  /// Throws UsageError for a share outside (0, 1] or a smoothing outside [0, 1].
  void check() const;
};

struct LearningRound {
  std::vector<std::size_t> elite;  ///< Indices of samples, lowest energy first, ties by index.
  double threshold = 0;            ///< The highest energy in the elite.
  double entropy = 0;              ///< Of the new chances, in bits for each choice.
  double divergence = 0;           ///< Jensen-Shannon, old to new, in bits for each choice.
};

class EliteLearner {
 public:
  /// A chance of 0 or 1 stays as it is for as long as the samples obey it.
  EliteLearner(std::vector<double> chances, const LearningRule& rule)
      : chances_(std::move(chances)), rule_(rule) {}

  [[nodiscard]] std::span<const double> chances() const { return chances_; }
  /// Safe to call from many threads at once.
  [[nodiscard]] Draw draw(Random& random) const;

  /// Fits the elite by maximum likelihood, and smooths. There must be a sample. `draw_of` takes the
  /// index of a sample, and is called for the elite alone.
  LearningRound learn(std::span<const double> energies,
                      const std::function<Draw(std::size_t)>& draw_of);

  [[nodiscard]] bool converged() const {
    return still_rounds_ >= rule_.patience || steps_ >= rule_.most_steps;
  }

 private:
  std::vector<double> chances_;
  LearningRule rule_;
  unsigned still_rounds_ = 0;
  double steps_ = 0;
};

}  // namespace spinodal
