#include "search/elite.hpp"

#include <algorithm>

#include "spinodal/errors.hpp"
#include "support/catch.hpp"

namespace spinodal::test {
namespace {

TEST_CASE("a round fits the elite and smooths") {
  const std::vector<Draw> samples{{0, 0}, {1, 0}, {0, 1}, {1, 1}};
  const std::vector<double> energies{9, 2, 7, 1};

  EliteLearner smooth({0.5, 0.5}, {.elite_share = 0.5, .smoothing = 0.5});
  const LearningRound round = smooth.learn(samples, energies);
  CHECK(round.elite == std::vector<std::size_t>{3, 1});
  CHECK(round.threshold == 2);
  CHECK(smooth.chances()[0] == near(0.75));
  CHECK(smooth.chances()[1] == near(0.5));
  CHECK(round.entropy == Approx((0.811278 + 1) / 2));

  EliteLearner abrupt({0, 0}, {.elite_share = 0.01, .smoothing = 1});
  CHECK(abrupt.learn(samples, energies).divergence == near(1));
}

TEST_CASE("learning finds a hidden pattern, then stands still") {
  EliteLearner learner(std::vector<double>(40, 0.5), {});
  Random random(1);
  int rounds = 0;
  for (; !learner.stands_still() && rounds < 100; ++rounds) {
    std::vector<Draw> samples;
    std::vector<double> energies;
    for (int sample = 0; sample < 200; ++sample) {
      samples.push_back(learner.draw(random));
      energies.push_back(static_cast<double>(std::ranges::count(samples.back(), 0)));
    }
    learner.learn(samples, energies);
  }
  CHECK(rounds < 100);
  CHECK(std::ranges::min(learner.chances()) > 0.99);
}

TEST_CASE("a learning rule out of range is refused") {
  CHECK_THROWS_AS(EliteLearner({}, {.elite_share = 0}), UsageError);
  CHECK_THROWS_AS(EliteLearner({}, {.smoothing = 1.5}), UsageError);
}

}  // namespace
}  // namespace spinodal::test
