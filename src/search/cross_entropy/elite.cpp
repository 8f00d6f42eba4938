#include "search/cross_entropy/elite.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "spinodal/errors.hpp"

namespace spinodal {
namespace {

double coin_entropy(double chance) {
  if (chance <= 0 || chance >= 1) return 0;
  return -chance * std::log2(chance) - (1 - chance) * std::log2(1 - chance);
}

std::vector<std::size_t> select_elite(std::span<const double> energies, double share) {
  std::vector<std::size_t> order(energies.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::ranges::stable_sort(order, {}, [&](std::size_t sample) { return energies[sample]; });
  const double count = std::round(share * static_cast<double>(order.size()));
  order.resize(static_cast<std::size_t>(std::max(count, 1.0)));
  return order;
}

}  // namespace

void LearningRule::check() const {
  if (!(elite_share > 0 && elite_share <= 1)) {
    throw UsageError("the elite share must be above 0 and at most 1");
  }
  if (!(smoothing >= 0 && smoothing <= 1)) {
    throw UsageError("the smoothing must be from 0 to 1");
  }
}

Draw EliteLearner::draw(Random& random) const {
  Draw choices(chances_.size());
  std::ranges::transform(chances_, choices.begin(),
                         [&](double chance) { return random.uniform() < chance; });
  return choices;
}

LearningRound EliteLearner::learn(std::span<const double> energies,
                                  const std::function<Draw(std::size_t)>& draw_of) {
  LearningRound round{.elite = select_elite(energies, rule_.elite_share)};
  round.threshold = energies[round.elite.back()];

  std::vector<std::uint32_t> votes(chances_.size(), 0);
  for (const std::size_t sample : round.elite) {
    std::ranges::transform(votes, draw_of(sample), votes.begin(), std::plus<>());
  }
  const auto choice_count = static_cast<double>(chances_.size());
  for (std::size_t choice = 0; choice < chances_.size(); ++choice) {
    const double old = chances_[choice];
    const double fitted = votes[choice] / static_cast<double>(round.elite.size());
    chances_[choice] = std::lerp(old, fitted, rule_.smoothing);
    const double entropy = coin_entropy(chances_[choice]);
    const double mixed = coin_entropy((old + chances_[choice]) / 2);
    round.entropy += entropy / choice_count;
    round.divergence += std::max(0.0, mixed - (entropy + coin_entropy(old)) / 2) / choice_count;
  }
  // Without learning, the rounds must end too.
  const double step = std::max(rule_.smoothing, 0.05);
  steps_ += step;
  still_rounds_ = round.divergence < rule_.tolerance * step * step ? still_rounds_ + 1 : 0;
  return round;
}

}  // namespace spinodal
