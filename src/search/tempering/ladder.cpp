#include "search/tempering/ladder.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "spinodal/errors.hpp"

namespace spinodal {
namespace {

constexpr std::uint64_t first_tuning = 8;
// Keeps rungs apart where no swap was ever refused.
constexpr double least_rejection = 1e-3;

double between_temperatures(double colder, double hotter, double fraction) {
  return colder * std::pow(hotter / colder, fraction);
}

}  // namespace

Ladder::Ladder(const LadderShape& shape) : tuning_exchanges_(shape.tuning_exchanges) {
  if (shape.rungs < 2) throw UsageError("tempering needs 2 replicas or more");
  if (!(shape.coldest > 0 && shape.coldest <= shape.hottest && std::isfinite(shape.hottest))) {
    throw UsageError("the coldest temperature must be above 0, and no higher than the hottest");
  }
  for (std::size_t rung = 0; rung < shape.rungs; ++rung) {
    const double height = static_cast<double>(rung) / static_cast<double>(shape.rungs - 1);
    rungs_.push_back({between_temperatures(shape.coldest, shape.hottest, height), rung});
  }
  headings_.resize(size(), Heading::unknown);
  count_round_trips();
}

void Ladder::exchange(std::span<const double> energies, Random& random) {
  record(energies);
  for (std::size_t rung = exchanges_ % 2; rung + 1 < size(); rung += 2) {
    if (random.uniform() < swap_chance(rung, energies)) {
      std::swap(rungs_[rung].replica, rungs_[rung + 1].replica);
    }
  }
  count_round_trips();
  ++exchanges_;
  const bool tuning = exchanges_ >= first_tuning && exchanges_ <= tuning_exchanges_;
  if (tuning && std::has_single_bit(exchanges_)) respace();
}

std::vector<RungStatistics> Ladder::statistics() const {
  const auto count = static_cast<double>(std::max<std::uint64_t>(recorded_, 1));
  std::vector<RungStatistics> result;
  result.reserve(size());
  for (const Rung& rung : rungs_) {
    const double variance = rung.tally.squared_deviations / count;
    result.push_back({.temperature = rung.temperature,
                      .mean_energy = rung.tally.mean_energy,
                      .specific_heat = variance / rung.temperature / rung.temperature,
                      .swap_rate = rung.tally.swap_chances / count});
  }
  return result;
}

double Ladder::swap_chance(std::size_t rung, std::span<const double> energies) const {
  const double beta_gap = 1 / temperature(rung) - 1 / temperature(rung + 1);
  const double energy_gap = energies[replica_on(rung)] - energies[replica_on(rung + 1)];
  return std::exp(std::min(0.0, beta_gap * energy_gap));
}

// Every pair's chance counts, offered or not: that estimates the rate with far less noise than
// counting swaps. Welford's update keeps a small variance exact beside a large mean.
void Ladder::record(std::span<const double> energies) {
  ++recorded_;
  for (std::size_t rung = 0; rung < size(); ++rung) {
    Tally& tally = rungs_[rung].tally;
    const double energy = energies[replica_on(rung)];
    const double deviation = energy - tally.mean_energy;
    tally.mean_energy += deviation / static_cast<double>(recorded_);
    tally.squared_deviations += deviation * (energy - tally.mean_energy);
    if (rung + 1 < size()) tally.swap_chances += swap_chance(rung, energies);
  }
}

void Ladder::count_round_trips() {
  Heading& coldest = headings_[rungs_.front().replica];
  if (coldest == Heading::colder) ++round_trips_;
  coldest = Heading::hotter;
  Heading& hottest = headings_[rungs_.back().replica];
  if (hottest == Heading::hotter) hottest = Heading::colder;
}

// The rejections summed from the cold end make a barrier; the new rungs cut it into equal parts.
void Ladder::respace() {
  const std::vector<RungStatistics> old = statistics();
  std::vector<double> barrier(size(), 0.0);
  for (std::size_t rung = 1; rung < size(); ++rung) {
    barrier[rung] = barrier[rung - 1] + std::max(1 - old[rung - 1].swap_rate, least_rejection);
  }
  std::size_t below = 0;
  for (std::size_t rung = 1; rung + 1 < size(); ++rung) {
    const double goal =
        barrier.back() * static_cast<double>(rung) / static_cast<double>(size() - 1);
    while (barrier[below + 1] < goal) ++below;
    const double fraction = (goal - barrier[below]) / (barrier[below + 1] - barrier[below]);
    rungs_[rung].temperature =
        between_temperatures(old[below].temperature, old[below + 1].temperature, fraction);
  }
  for (Rung& rung : rungs_) rung.tally = {};
  recorded_ = 0;
}

}  // namespace spinodal
