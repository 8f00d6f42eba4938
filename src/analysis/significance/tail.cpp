// Importance sampling by the cross-entropy method (Rubinstein 1997). Every pair's odds are
// multiplied by exp(tilt), which makes many links common, and each draw is weighted back by its
// likelihood ratio, exp(cumulant - tilt * links).
#include "analysis/significance/tail.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <vector>

namespace spinodal {
namespace {

using PairGroups = std::span<const PairGroup>;

constexpr std::size_t pilot_draws = 100;
constexpr std::size_t final_draws = 2000;
constexpr std::size_t tail_elite = pilot_draws / 10;
/// A level gains about 1.3 deviations, so a climb from no tilt can take hundreds. It starts at most
/// this many deviations below its goal.
constexpr double longest_climb = 3;
/// When a deviation changes the likelihood ratio by more than e to this power, a handful of draws
/// carry all the weight. The saddle-point formula is by then the more accurate.
constexpr double steepest_sampled_tail = 60;

struct LinkMoments {
  double mean = 0;
  double variance = 0;
};

LinkMoments tilted_moments(PairGroups groups, double tilt) {
  const double factor = std::exp(tilt);
  LinkMoments moments;
  for (const PairGroup& group : groups) {
    const double unlinked = 1 / (1 + group.odds * factor);
    const double mean = group.pairs * group.odds * factor * unlinked;
    moments.mean += mean;
    moments.variance += mean * unlinked;
  }
  return moments;
}

double cumulant(PairGroups groups, double tilt) {
  const double growth = std::expm1(tilt);
  double sum = 0;
  for (const PairGroup& group : groups) {
    sum += group.pairs * std::log1p(growth * (group.odds / (1 + group.odds)));
  }
  return sum;
}

/// The maximum-likelihood tilt for draws of that mean, or 0 if no tilt is needed to reach it.
double tilt_for(PairGroups groups, double mean) {
  double tilt = 0;
  for (double step = 32; step > 1e-6; step /= 2) {
    if (tilted_moments(groups, tilt + step).mean <= mean) tilt += step;
  }
  return tilt;
}

/// Adds a binomial draw to each count, by inversion over the values that are not negligible.
void add_binomial(double pairs, double odds, std::span<double> counts, Random& random) {
  const double mean = pairs * odds / (1 + odds);
  const double reach = 8 * std::sqrt(mean / (1 + odds)) + 8;
  const double lowest = std::max(0.0, std::floor(mean - reach));
  const auto length = static_cast<std::size_t>(std::min(pairs, mean + reach) - lowest) + 1;
  // From the mode outwards, where no term can overflow.
  std::vector<double> terms(length, 1);
  const auto ratio = [&](std::size_t index) {
    const double links = lowest + static_cast<double>(index);
    return odds * (pairs - links) / (links + 1);
  };
  const auto mode = std::min(length - 1, static_cast<std::size_t>(std::round(mean) - lowest));
  for (std::size_t index = mode + 1; index < length; ++index) {
    terms[index] = terms[index - 1] * ratio(index - 1);
  }
  for (std::size_t index = mode; index-- > 0;) terms[index] = terms[index + 1] / ratio(index);
  std::partial_sum(terms.begin(), terms.end(), terms.begin());
  // Each of as many equal slices of chance as there are terms knows where its search starts.
  std::vector<std::size_t> starts(length);
  const double slice = terms.back() / static_cast<double>(length);
  for (std::size_t index = 0, term = 0; index < length; ++index) {
    while (terms[term] < slice * static_cast<double>(index)) ++term;
    starts[index] = term;
  }
  for (double& count : counts) {
    const double chance = random.uniform();
    std::size_t term = starts[static_cast<std::size_t>(chance * static_cast<double>(length))];
    while (terms[term] < chance * terms.back()) ++term;
    count += lowest + static_cast<double>(term);
  }
}

std::vector<double> draw_links(PairGroups groups, double tilt, std::size_t draws, Random& random) {
  std::vector<double> counts(draws, 0);
  const double factor = std::exp(tilt);
  for (const PairGroup& group : groups)
    add_binomial(group.pairs, group.odds * factor, counts, random);
  return counts;
}

/// Raises the level to a quantile of the draws and refits the tilt to those that reach it, until
/// the level is the goal.
double climb(PairGroups groups, double goal, double tilt, Random& random) {
  for (double level = 0; level < goal;) {
    std::vector<double> draws = draw_links(groups, tilt, pilot_draws, random);
    std::ranges::sort(draws, std::greater());
    // Counts are whole numbers, and their quantile can stand still.
    level = std::min(goal, std::max(level + 1, draws[tail_elite - 1]));
    double weights = 0;
    double excess = 0;
    for (const double links : draws) {
      const double weight = links < level ? 0 : std::exp(-tilt * (links - level));
      weights += weight;
      excess += weight * (links - level);
    }
    // Half a link less keeps the tilt finite when the goal is every pair.
    tilt = tilt_for(groups, level - 0.5 + (weights > 0 ? excess / weights : 0));
  }
  return tilt;
}

/// A chance of exp(cumulant - tilt * goal), which is Chernoff's bound, times a factor.
LogChance scaled_bound(PairGroups groups, double goal, double tilt, double factor,
                       double relative_error) {
  const double log_chance = cumulant(groups, tilt) - tilt * goal + std::log(factor);
  return {std::min(0.0, log_chance / std::numbers::ln10), relative_error / std::numbers::ln10};
}

LogChance sampled_tail(PairGroups groups, double goal, double tilt, Random& random) {
  double sum = 0;
  double squares = 0;
  for (const double links : draw_links(groups, tilt, final_draws, random)) {
    const double weight = links < goal ? 0 : std::exp(-tilt * (links - goal));
    sum += weight;
    squares += weight * weight;
  }
  const double relative_variance = std::max(0.0, squares / (sum * sum) - 1.0 / final_draws);
  return scaled_bound(groups, goal, tilt, sum / final_draws, std::sqrt(relative_variance));
}

/// Bahadur and Rao (1960), for whole numbers. The error is the order of the next term.
LogChance saddle_point_tail(PairGroups groups, double goal) {
  const double tilt = tilt_for(groups, goal);
  const double variance = tilted_moments(groups, tilt).variance;
  const double factor = -1 / (std::sqrt(2 * std::numbers::pi * variance) * std::expm1(-tilt));
  return scaled_bound(groups, goal, tilt, factor, (1 + 1 / (tilt * tilt)) / variance);
}

}  // namespace

double expected_links(PairGroups groups) {
  return tilted_moments(groups, 0).mean;
}

LogChance link_tail(PairGroups groups, std::uint64_t links, Random random) {
  if (links == 0) return {};
  const auto goal = static_cast<double>(links);
  const double saddle = tilt_for(groups, goal - 0.5);
  const double deviation = std::sqrt(tilted_moments(groups, saddle).variance);
  if (saddle * deviation > steepest_sampled_tail) return saddle_point_tail(groups, goal);
  const double start = tilt_for(groups, goal - 0.5 - longest_climb * deviation);
  return sampled_tail(groups, goal, climb(groups, goal, start, random), random);
}

}  // namespace spinodal
