#include "search/cross_entropy/elite.hpp"

#include <algorithm>

#include "spinodal/errors.hpp"
#include "support/catch.hpp"

namespace spinodal::test {
namespace {

TEST_CASE("a round fits the elite and smooths") {
  const std::vector<Draw> samples{{0, 0}, {1, 0}, {0, 1}, {1, 1}};
  const std::vector<double> energies{9, 2, 7, 1};
  const auto draw_of = [&](std::size_t index) { return samples[index]; };

  EliteLearner smooth({0.5, 0.5}, {.elite_share = 0.5, .smoothing = 0.5});
  const LearningRound round = smooth.learn(energies, draw_of);
  CHECK(round.elite == std::vector<std::size_t>{3, 1});
  CHECK(round.threshold == 2);
  CHECK(smooth.chances()[0] == near(0.75));
  CHECK(smooth.chances()[1] == near(0.5));
  CHECK(round.entropy == Approx((0.811278 + 1) / 2));

  EliteLearner abrupt({0, 0}, {.elite_share = 0.01, .smoothing = 1});
  CHECK(abrupt.learn(energies, draw_of).divergence == near(1));
}

TEST_CASE("learning finds a hidden pattern, then stands still") {
  EliteLearner learner(std::vector<double>(40, 0.5), {});
  Random random(1);
  int rounds = 0;
  for (; !learner.converged() && rounds < 100; ++rounds) {
    std::vector<Draw> samples;
    std::vector<double> energies;
    for (int sample = 0; sample < 200; ++sample) {
      samples.push_back(learner.draw(random));
      energies.push_back(static_cast<double>(std::ranges::count(samples.back(), 0)));
    }
    learner.learn(energies, [&](std::size_t index) { return samples[index]; });
  }
  CHECK(rounds < 100);
  CHECK(std::ranges::min(learner.chances()) > 0.99);
}

TEST_CASE("a learning rule out of range is refused") {
  CHECK_THROWS_AS(LearningRule{.elite_share = 0}.check(), UsageError);
  CHECK_THROWS_AS(LearningRule{.smoothing = 1.5}.check(), UsageError);
}

}  // namespace
}  // namespace spinodal::test
