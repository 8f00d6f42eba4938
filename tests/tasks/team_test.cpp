// Ranks are threads here, so these tests need no MPI. tests/cli/mpirun_test.cpp has real ones.
#include "tasks/team.hpp"

#include <atomic>
#include <barrier>
#include <thread>

#include "spinodal/significance.hpp"
#include "spinodal/solve.hpp"
#include "support/catch.hpp"
#include "tasks/random.hpp"

namespace spinodal::test {
namespace {

class ThreadRanks final : public Ranks {
 public:
  ThreadRanks(std::size_t own, std::vector<std::string>& board, std::barrier<>& meeting)
      : own_(own), board_(board), meeting_(meeting) {}

  [[nodiscard]] std::size_t count() const override { return board_.size(); }
  [[nodiscard]] std::size_t own() const override { return own_; }
  std::vector<std::string> exchange(std::string_view bytes) override {
    board_[own_] = bytes;
    meeting_.arrive_and_wait();
    std::vector<std::string> all = board_;
    meeting_.arrive_and_wait();
    return all;
  }
  void end_job(int /*status*/) override { std::terminate(); }

 private:
  std::size_t own_;
  std::vector<std::string>& board_;
  std::barrier<>& meeting_;
};

/// What job(rank) returns on each of that many ranks.
template <class Job>
auto on_ranks(std::size_t count, Job job) {
  std::vector<decltype(job(std::declval<Ranks&>()))> results(count);
  std::vector<std::string> board(count);
  std::barrier<> meeting(static_cast<std::ptrdiff_t>(count));
  std::vector<std::thread> threads;
  threads.reserve(count);
  for (std::size_t rank = 0; rank < count; ++rank) {
    threads.emplace_back([&, rank] {
      ThreadRanks ranks(rank, board, meeting);
      results[rank] = job(ranks);
    });
  }
  for (std::thread& thread : threads) thread.join();
  return results;
}

Graph ring_with_chords() {
  constexpr NodeId nodes = 60;
  EdgeList edges{nodes};
  Random random(5);
  for (NodeId node = 0; node < nodes; ++node) {
    edges.add(node, (node + 1) % nodes);
    edges.add(node, (node + 2 + random.below(20U)) % nodes);
  }
  return Graph(std::move(edges));
}

}  // namespace

TEST_CASE("each task runs on one rank, and every rank gets all results") {
  const std::size_t ranks = GENERATE(1U, 2U, 5U);
  const std::size_t count = GENERATE(0U, 1U, 23U);
  std::vector<std::optional<std::string>> expected(count);
  for (std::size_t index = 0; index < count; ++index) {
    if (index % 7 != 3) expected[index] = std::string(index, 'x');
  }
  std::atomic<std::size_t> calls = 0;
  const auto task = [&](std::size_t index) {
    ++calls;
    return expected[index];
  };
  const auto job = [&](Ranks& own) { return Team(&own).run<std::string>(count, 2, task); };
  CHECK((on_ranks(ranks, job) == std::vector(ranks, expected)));
  CHECK(calls == count);
  for (const auto& share : on_ranks(ranks, [&](Ranks& own) { return Team(&own).share(count); })) {
    CHECK(share.size() - count / ranks <= 1);
  }
}

TEST_CASE("a solver gives the same result on any number of ranks") {
  const Graph graph = ring_with_chords();
  SolveOptions options{.budget = {.work = 40}, .run = {.threads = 1}};
  options.method = GENERATE(Method::anneal, Method::temper, Method::cross_entropy);
  const Solution alone = solve(graph, options);
  const auto job = [&](Ranks& own) {
    SolveOptions spread = options;
    spread.run.ranks = &own;
    return solve(graph, spread);
  };
  for (const Solution& spread : on_ranks(3, job)) {
    CHECK(spread.partition == alone.partition);
    CHECK(spread.trace.back().work == alone.trace.back().work);
    CHECK(spread.work == 40);
  }
}

TEST_CASE("the clock or an interrupt of one rank stops all at the same work") {
  const Graph graph = ring_with_chords();
  const std::atomic<bool> raised = true;
  const StopReason reason = GENERATE(StopReason::time_limit, StopReason::interrupt);
  const auto stop_the_last = [&](auto options, Ranks& own) {
    const std::size_t rank = own.own();
    options.run.ranks = &own;
    options.budget.time_limit = rank == 2 && reason == StopReason::time_limit ? 0.03 : 600;
    options.run.threads = 1;
    if (rank == 2 && reason == StopReason::interrupt) options.run.interrupt = &raised;
    return options;
  };
  const auto solutions =
      on_ranks(3, [&](Ranks& own) { return solve(graph, stop_the_last(SolveOptions(), own)); });
  const Solution replayed = solve(graph, {.budget = {.work = solutions[0].work}});
  for (const Solution& solution : solutions) {
    CHECK(solution.stopped_by == reason);
    CHECK(solution.work == replayed.work);
    CHECK(solution.partition == replayed.partition);
  }
  const auto tests = on_ranks(3, [&](Ranks& own) {
    return significance(graph, stop_the_last(SignificanceOptions(), own));
  });
  const Significance alone = significance(graph, {.budget = {.work = tests[0].work}});
  for (const Significance& test : tests) {
    CHECK(test.stopped_by == reason);
    CHECK(test.null_energies == alone.null_energies);
  }
}

}  // namespace spinodal::test
