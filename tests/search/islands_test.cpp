#include "search/islands.hpp"

#include <ranges>

#include "support/catch.hpp"

namespace spinodal::test {
namespace {

std::vector<double> energies_of(std::span<const State> states) {
  return {std::from_range, states | std::views::transform(&State::energy)};
}

}  // namespace

TEST_CASE("a population keeps the fittest, and a newcomer wins a tie") {
  Parents population(3);
  Label birth = 0;
  for (const double energy : {4, 2, 9, 2, 3}) population.admit({{birth++}, energy});
  CHECK(energies_of(population.members()) == std::vector<double>{2, 2, 3});
  CHECK(population.take(0).spins == Labels{3});
  CHECK(population.best().spins == Labels{1});
}

TEST_CASE("an island that stalls waits, and the next to stall merges with it") {
  Islands islands({{}, 10}, 0.5);
  const auto breed = [&](double first, double second) {
    std::vector<State> offspring{{{}, first}, {{}, second}};
    islands.advance(offspring);
    return energies_of(islands.parents(0));
  };
  CHECK(breed(12, 8) == std::vector<double>{8, 10});
  CHECK(breed(7.75, 9).empty());
  CHECK(breed(9, 11) == std::vector<double>{9, 11});
  CHECK(breed(9, 9) == std::vector<double>{7.75, 9});
  // Having merged once, it may stall once.
  CHECK(breed(8, 8) == std::vector<double>{7.75, 8});
  CHECK(breed(8, 8).empty());
}

}  // namespace spinodal::test
