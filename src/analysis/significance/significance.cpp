// A Monte Carlo test. If the graph is random it is just one more among its rewirings, so long as
// all get the same search, and its rank among them is uniform. Holding each community against the
// most prominent one of each rewiring covers all of them at once (Westfall and Young 1993).
#include "spinodal/significance.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "analysis/significance/communities.hpp"
#include "generate/rewire.hpp"
#include "search/anneal.hpp"
#include "spinodal/errors.hpp"
#include "tasks/parallel.hpp"
#include "tasks/task_sequence.hpp"

namespace spinodal {
namespace {

constexpr std::size_t rewirings_per_batch = 1024;
/// The bound on a community's chance decides alone, as it must when there are few rewirings, if it
/// is below this share of alpha. The two tests together then err at most 1.01 alpha of the time.
constexpr double bound_share_of_alpha = 0.01;

struct NullPlan {
  std::uint64_t work_per_graph = 1;
  std::uint64_t rewirings = 0;
};

NullPlan null_plan(const SignificanceOptions& options, std::size_t cost) {
  if (!(options.alpha >= 1e-6 && options.alpha < 1)) {
    throw UsageError("alpha must be at least 1e-6 and below 1");
  }
  const double size = static_cast<double>(cost) + 1;
  double work = std::clamp(1000 / std::sqrt(size), 1.0, 33.0);
  double rewirings = std::min(2e7 / size, 99.0);
  if (options.budget.effort == Effort::fast) work = rewirings = 1;
  if (options.budget.effort == Effort::strong) {
    work *= 4;
    rewirings = 4 * std::max(rewirings, 24.0) + 3;
  }
  // With fewer, no p-value could be below alpha.
  rewirings = std::max(rewirings, std::floor(1 / options.alpha + 1e-9));
  return {static_cast<std::uint64_t>(work), static_cast<std::uint64_t>(rewirings)};
}

/// What the search finds in one rewiring.
struct NullDraw {
  double energy = 0;
  double prominence = 0;  ///< The greatest.
};

/// The search has the same seed as on the given graph. Some seeds are luckier than others on most
/// graphs, and that must not count as structure.
NullDraw search_rewiring(const Graph& graph, const SolveOptions& search, Drive& drive) {
  const Graph rewired = rewire(graph, drive);
  drive.deadline.abandon_if_passed();
  const Solution solution = anneal(Problem(rewired, search), search, drive.deadline);
  if (solution.stopped_by != StopReason::work) throw Abandoned();
  NullDraw draw{solution.energy};
  for (const double value : prominences(rewired, solution.partition)) {
    draw.prominence = std::max(draw.prominence, value);
  }
  return draw;
}

/// The share that is at least the value but for rounding, counting the value itself.
double share_at_least(std::span<const double> sorted, double value, double rounding) {
  const auto others = sorted.end() - std::ranges::lower_bound(sorted, value - rounding);
  return static_cast<double>(others + 1) / static_cast<double>(sorted.size() + 1);
}

void judge_graph(std::span<const NullDraw> draws, double rounding, Significance& result) {
  std::vector<double> gains;
  for (const NullDraw& draw : draws) {
    result.null_energies.push_back(draw.energy);
    gains.push_back(-draw.energy);
  }
  std::ranges::sort(gains);
  result.p_value = share_at_least(gains, -result.energy, rounding);
  if (draws.size() < 2) return;
  const auto count = static_cast<double>(draws.size());
  const double mean = (0 - std::accumulate(gains.begin(), gains.end(), 0.0)) / count;
  double spread = 0;
  for (const NullDraw& draw : draws) spread = std::hypot(spread, draw.energy - mean);
  const double deviation = spread / std::sqrt(count - 1);
  result.null_mean = mean;
  result.null_deviation = deviation;
  if (deviation > rounding) result.z = (mean - result.energy) / deviation;
}

void judge_communities(const Graph& graph, std::span<const NullDraw> draws, double alpha,
                       Significance& result) {
  std::vector<double> bars(draws.size());
  std::ranges::transform(draws, bars.begin(), &NullDraw::prominence);
  std::ranges::sort(bars);
  const std::vector<double> values = prominences(graph, result.partition);
  for (std::size_t index = 0; index < values.size(); ++index) {
    CommunitySignificance& community = result.communities[index];
    community.p_value = share_at_least(bars, values[index], 1e-9 * values[index] + 1e-14);
    community.significant =
        community.p_value <= alpha || community.log10_p <= std::log10(bound_share_of_alpha * alpha);
  }
}

Significance test_graph(const Graph& graph, const SignificanceOptions& options,
                        const Deadline& deadline) {
  const Hamiltonian hamiltonian(graph, options.model);
  const std::size_t cost = SpinSystem(hamiltonian).cost();
  const NullPlan plan = null_plan(options, cost);
  TaskSequence tasks(options.budget, options.run, deadline, 1 + plan.rewirings, cost);
  const SolveOptions search{.model = options.model,
                            .budget = {.work = plan.work_per_graph},
                            .run = {.seed = options.run.seed}};
  Significance result;
  tasks.run(1, [&](std::size_t /*place*/, Drive& drive) {
    Solution solution = anneal(Problem(graph, search), search, drive.deadline);
    result.partition = std::move(solution.partition);
    result.energy = solution.energy;
    result.communities = link_chances(graph, result.partition, drive.random);
  });
  std::vector<NullDraw> draws;
  while (tasks.open()) {
    const std::vector<NullDraw> batch = tasks.spread<NullDraw>(
        rewirings_per_batch,
        [&](std::size_t /*place*/, Drive& drive) { return search_rewiring(graph, search, drive); });
    draws.insert(draws.end(), batch.begin(), batch.end());
  }
  judge_graph(draws, 1e-11 * (hamiltonian.total_weight() + std::abs(result.energy)), result);
  judge_communities(graph, draws, options.alpha, result);
  result.significant = result.p_value <= options.alpha;
  result.work_per_graph = plan.work_per_graph;
  result.work = tasks.work();
  result.stopped_by = tasks.stopped_by();
  return result;
}

}  // namespace

Significance significance(const Graph& graph, const SignificanceOptions& options) {
  const Deadline deadline(options.budget.time_limit, options.run.interrupt);
  Significance result;
  with_threads(options.run.threads, [&] { result = test_graph(graph, options, deadline); });
  result.seconds = deadline.seconds();
  return result;
}

}  // namespace spinodal
