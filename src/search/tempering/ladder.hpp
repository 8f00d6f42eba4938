// The temperatures of parallel tempering, after Syed, Bouchard-Côté, Deligiannidis and Doucet,
// "Non-reversible parallel tempering" (2022). Even and odd pairs take turns to swap, so a replica
// keeps its direction until it is refused, and the rungs move until every pair refuses as often.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "spinodal/solve.hpp"
#include "tasks/random.hpp"

namespace spinodal {

struct LadderShape {
  double coldest = 1;
  double hottest = 1;
  std::size_t rungs = 2;
  /// The rungs move after 8, 16, 32... exchanges, up to this many. From then on they stand, and
  /// each holds its Boltzmann distribution.
  std::uint64_t tuning_exchanges = 0;
};

/// Says which replica stands on which rung. The caller owns the replicas, which never move in
/// memory. Rung 0 is the coldest, and replica i starts on rung i.
class Ladder {
 public:
  /// Throws UsageError unless 0 < coldest <= hottest and there are two rungs or more.
  explicit Ladder(const LadderShape& shape);

  [[nodiscard]] std::size_t size() const { return rungs_.size(); }
  [[nodiscard]] double temperature(std::size_t rung) const { return rungs_[rung].temperature; }
  [[nodiscard]] std::size_t replica_on(std::size_t rung) const { return rungs_[rung].replica; }

  /// Offers a swap to every other pair of neighbours, given the energy of each replica.
  void exchange(std::span<const double> energies, Random& random);

  [[nodiscard]] std::uint64_t exchanges() const { return exchanges_; }
  /// Measured since the rungs last moved.
  [[nodiscard]] std::vector<RungStatistics> statistics() const;
  /// Journeys from the coldest rung to the hottest and back. None means that it did not mix.
  [[nodiscard]] std::uint64_t round_trips() const { return round_trips_; }

 private:
  struct Tally {
    double mean_energy = 0;
    double squared_deviations = 0;
    double swap_chances = 0;
  };
  struct Rung {
    double temperature = 0;
    std::size_t replica = 0;
    Tally tally{};
  };
  enum class Heading : std::uint8_t { unknown, hotter, colder };

  [[nodiscard]] double swap_chance(std::size_t rung, std::span<const double> energies) const;
  void record(std::span<const double> energies);
  void count_round_trips();
  void respace();

  std::vector<Rung> rungs_;
  std::vector<Heading> headings_;
  std::uint64_t tuning_exchanges_;
  std::uint64_t exchanges_ = 0;
  std::uint64_t recorded_ = 0;
  std::uint64_t round_trips_ = 0;
};

}  // namespace spinodal
