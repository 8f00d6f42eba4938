// The cross-entropy method on a dense system. Its links are too many to learn a chance for each,
// but its communities are few. So the samples are given matching labels, and what is learned is the
// chance of each label at each spin. Each draw is annealed briefly.
#include <algorithm>

#include "search/dense/dense_search.hpp"

namespace spinodal {
namespace {

/// Chances come in a row of `labels` for each spin. What a row lacks is the chance of being alone.
Labels draw_labels(std::span<const double> chances, Label labels, Random& random) {
  Labels spins(chances.size() / labels);
  for (NodeId spin = 0; spin < spins.size(); ++spin) {
    const std::span row = chances.subspan(std::size_t{spin} * labels, labels);
    double mark = random.uniform();
    const auto chosen =
        std::ranges::find_if(row, [&](double chance) { return (mark -= chance) < 0; });
    spins[spin] = chosen == row.end() ? labels + spin : static_cast<Label>(chosen - row.begin());
  }
  compact_labels(spins, labels + spins.size());
  return spins;
}

Draw labels_taken(const Labels& spins, Label labels) {
  Draw taken(spins.size() * labels, 0);
  for (NodeId spin = 0; spin < spins.size(); ++spin) {
    if (spins[spin] < labels) taken[std::size_t{spin} * labels + spins[spin]] = 1;
  }
  return taken;
}

}  // namespace

void learn_labels(DenseSearch& dense, std::size_t samples, const LearningRule& rule,
                  const LearnRound& learn) {
  const unsigned sweeps = dense.anneal_sweeps();
  std::vector<State> drawn = dense.generation(
      samples, sweeps, [&](std::size_t, Task& task) { return dense.restart(sweeps, task); });
  if (drawn.empty()) return;
  Labels model = std::ranges::min(drawn, {}, &State::energy).spins;
  const Label labels = label_bound(model) + 2;
  EliteLearner learner(std::vector(model.size() * labels, 1.0 / labels), rule);
  while (!drawn.empty()) {
    model = aligned(std::ranges::min(drawn, {}, &State::energy).spins, model);
    learn(learner, drawn, [&](std::size_t place) {
      return labels_taken(aligned(drawn[place].spins, model), labels);
    });
    if (learner.converged() || !dense.continues()) return;
    drawn = dense.generation(samples, sweeps, [&](std::size_t, Task& task) {
      return dense.anneal(draw_labels(learner.chances(), labels, task.random),
                          dense.parameters.draw_temperature, sweeps, task);
    });
  }
}

}  // namespace spinodal
