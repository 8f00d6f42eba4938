#include <algorithm>

#include "spinodal/errors.hpp"
#include "spinodal/generate.hpp"
#include "spinodal/solve.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"

namespace spinodal::test {
namespace {

Solution learned(const Graph& graph, const CrossEntropyOptions& rule, std::uint64_t work,
                 unsigned threads = 1) {
  return solve(graph, {.method = Method::cross_entropy,
                       .cross_entropy = rule,
                       .budget = {.work = work},
                       .run = {.threads = threads}});
}

}  // namespace

TEST_CASE("learning beats the same sampler without it, at equal work", "[slow]") {
  const Graph random(
      generate({.kind = Generator::planted, .nodes = 400, .degree = 8, .groups = 1}).edges);
  const auto lowest_threshold = [&](double smoothing) {
    const Solution solution = learned(random, {.smoothing = smoothing}, 200);
    return std::ranges::min(solution.rounds, {}, &CrossEntropyRound::elite_threshold)
        .elite_threshold;
  };
  CHECK(lowest_threshold(0.7) < 1.02 * lowest_threshold(0));
  const Graph planted(
      generate({.kind = Generator::planted, .nodes = 60, .degree = 6, .groups = 4}).edges);
  CHECK(learned(planted, {.polish = false}, 5000).energy <
        1.1 * learned(planted, {.smoothing = 0, .polish = false}, 5000).energy);
}

TEST_CASE("as a distribution is learned, its threshold and entropy fall, and then it restarts",
          "[slow]") {
  const Graph graph(
      generate({.kind = Generator::planted, .nodes = 150, .degree = 8, .groups = 1}).edges);
  const bool polish = GENERATE(true, false);
  const Solution solution = learned(graph, {.samples = 20, .polish = polish}, polish ? 500 : 3000);
  const auto restart = std::ranges::find(solution.rounds, 1U, &CrossEntropyRound::restarts);
  REQUIRE(restart != solution.rounds.end());
  const CrossEntropyRound& first = solution.rounds.front();
  const CrossEntropyRound& last = *(restart - 1);
  CHECK(last.elite_threshold < first.elite_threshold);
  CHECK(last.elite_threshold >= solution.energy - 1e-9);
  CHECK(last.entropy < first.entropy / 2);
  CHECK(last.divergence < first.divergence / 5);
  CHECK(restart->entropy > last.entropy);

  const Solution replay = learned(graph, {.samples = 20, .polish = polish}, solution.work, 3);
  CHECK(replay.partition == solution.partition);
  CHECK(std::ranges::equal(replay.rounds, solution.rounds, {}, &CrossEntropyRound::entropy,
                           &CrossEntropyRound::entropy));
}

TEST_CASE("the textbook method solves a tiny graph, and keeps to constraints and the start") {
  const Graph graph = letter_graph(barbell);
  CHECK(spell(learned(graph, {.polish = false}, 600).partition) == "abc|def");
  SolveOptions options{.constraints = {.max_size = 2},
                       .method = Method::cross_entropy,
                       .cross_entropy = {.polish = false},
                       .budget = {.work = 600}};
  CHECK(spell(solve(graph, options).partition) == "ab|cd|ef");
  options.constraints = {.initial = letter_partition("abc|def")};
  options.budget.work = 1;
  CHECK(spell(solve(graph, options).partition) == "abc|def");
  CHECK(learned(Graph(), {.polish = false}, 1000).partition.empty());
}

TEST_CASE("a learning rule out of range is refused before any work") {
  const Graph graph = letter_graph(barbell);
  CHECK_THROWS_AS(learned(graph, {.samples = 1}, 1), UsageError);
  CHECK_THROWS_AS(learned(graph, {.elite_share = 0}, 1), UsageError);
  CHECK_THROWS_AS(learned(graph, {.smoothing = 1.5}, 1), UsageError);
}

}  // namespace spinodal::test
