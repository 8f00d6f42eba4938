#include "search/tempering/ladder.hpp"

#include <cmath>

#include "spinodal/errors.hpp"
#include "support/catch.hpp"

namespace spinodal::test {
namespace {

/// Draws the energy of `modes` oscillators, whose mean is modes * T and specific heat is modes.
double oscillator_energy(int modes, double temperature, Random& random) {
  double energy = 0;
  for (int mode = 0; mode < modes; ++mode) energy -= temperature * std::log(1 - random.uniform());
  return energy;
}

TEST_CASE("swaps alone carry the Boltzmann distribution down the ladder") {
  Ladder ladder({.coldest = 1, .hottest = 3, .rungs = 4});
  Random random(1);
  std::vector<double> energies(ladder.size(), 1.0);
  for (int round = 0; round < 100'000; ++round) {
    energies[ladder.replica_on(3)] = oscillator_energy(2, 3, random);
    ladder.exchange(energies, random);
  }
  for (const RungStatistics& rung : ladder.statistics()) {
    CHECK(rung.mean_energy == Approx(2 * rung.temperature).epsilon(0.03));
    CHECK(rung.specific_heat == Approx(2).epsilon(0.1));
  }
}

TEST_CASE("the ladder tunes itself to equal swap rates") {
  Ladder ladder({.coldest = 1, .hottest = 8, .rungs = 8, .tuning_exchanges = 2048});
  Random random(2);
  std::vector<double> energies(ladder.size());
  // Two-level systems freeze out at the cold end, so geometric rungs would be uneven.
  for (int round = 0; round < 4096; ++round) {
    for (std::size_t rung = 0; rung < ladder.size(); ++rung) {
      const double excited = 1 / (1 + std::exp(10 / ladder.temperature(rung)));
      double& energy = energies[ladder.replica_on(rung)] = 0;
      for (int system = 0; system < 60; ++system) energy += random.uniform() < excited ? 10 : 0;
    }
    ladder.exchange(energies, random);
  }
  const std::vector<RungStatistics> rungs = ladder.statistics();
  CHECK(rungs.front().temperature == near(1));
  CHECK(rungs.back().temperature == near(8));
  for (std::size_t rung = 0; rung + 1 < rungs.size(); ++rung) {
    CHECK(rungs[rung].swap_rate == Approx(rungs[3].swap_rate).margin(0.07));
  }
}

TEST_CASE("round trips are counted only when replicas travel") {
  Random random(3);
  const auto trips = [&](const std::vector<double>& energies) {
    Ladder ladder({.coldest = 1, .hottest = 2, .rungs = 3});
    for (int round = 0; round < 60; ++round) ladder.exchange(energies, random);
    return ladder.round_trips();
  };
  CHECK(trips({0, 0, 0}) == 28);  // One arrives every second exchange, from the fifth on.
  CHECK(trips({0, 1e6, 2e6}) == 0);
}

TEST_CASE("a ladder needs two rungs and rising temperatures") {
  CHECK_THROWS_AS(Ladder({.rungs = 1}), UsageError);
  CHECK_THROWS_AS(Ladder({.coldest = 0}), UsageError);
  CHECK_THROWS_AS(Ladder({.coldest = 2, .hottest = 1}), UsageError);
}

}  // namespace
}  // namespace spinodal::test
