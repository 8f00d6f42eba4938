// A Monte Carlo test. If the graph is random it is just one more among the null's, so long as
// all get the same search, and its rank among them is uniform. Holding each community against the
// most prominent one of each random graph covers all of them at once (Westfall and Young 1993).
#include "spinodal/significance.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <ranges>

#include "analysis/significance/communities.hpp"
#include "analysis/significance/null_graphs.hpp"
#include "graph/labels.hpp"
#include "search/search.hpp"
#include "spinodal/errors.hpp"

namespace spinodal {
namespace {

constexpr std::size_t draws_per_batch = 1024;
/// A community's p-value is the lesser of its rank among the random graphs and this many times the
/// bound on its chance. Together they err at most 1.01 times as often as the rank alone.
constexpr double bound_penalty = 100;

/// The work of a search falls with the root of a graph's cost, from the most at a cost of 1,000.
constexpr double cost_searched_once = 1e6;
constexpr double most_work_per_graph = 33;
/// The random graphs of a test cost about this much together, within these bounds on their number.
constexpr double cost_of_all_draws = 2e7;
constexpr double fewest_draws = 19;
constexpr double most_draws = 99;

struct NullPlan {
  std::uint64_t work_per_graph = 1;
  std::uint64_t rewirings = 0;
  /// Where random graphs are dear, they end once nothing can be significant any more. The p-values
  /// stay valid (Besag and Clifford 1991).
  bool ends_when_settled = false;
};

NullPlan null_plan(const SignificanceOptions& options, std::size_t cost, std::size_t draw_cost) {
  if (!(options.alpha >= 1e-6 && options.alpha < 1)) {
    throw UsageError("alpha must be at least 1e-6 and below 1");
  }
  const double length = parameters_for(options.budget.effort).test_length;
  const double work = std::max(
      1.0, length * std::clamp(std::sqrt(cost_searched_once / (static_cast<double>(cost) + 1)), 1.0,
                               most_work_per_graph));
  // With fewer, no p-value could be below alpha.
  const double fewest = std::floor(1 / options.alpha + 1e-9);
  const double usual = std::clamp(cost_of_all_draws / (static_cast<double>(draw_cost) + 1),
                                  fewest_draws, most_draws);
  const double rewirings = std::max(fewest, length * (usual + 1) - 1);
  return {static_cast<std::uint64_t>(work), static_cast<std::uint64_t>(rewirings),
          usual == fewest_draws && !options.budget.work && !options.budget.time_limit};
}

/// What the search finds in one graph.
struct Finding {
  double energy = 0;
  double prominence = 0;  ///< The greatest.
};

Finding finding_of(const Graph& graph, const Solution& solution) {
  return {solution.energy,
          std::ranges::fold_left(prominences(graph, solution.partition), 0.0, std::ranges::max)};
}

/// The search has the same seed as on the given graph. Some seeds are luckier than others on most
/// graphs, and that must not count as structure.
Finding search_random_graph(const Graph& graph, const SolveOptions& search, const Task& task) {
  task.deadline.abandon_if_passed();
  const Solution solution = solve_within(task, graph, search);
  if (solution.stopped_by == StopReason::time_limit ||
      solution.stopped_by == StopReason::interrupt) {
    throw Abandoned();
  }
  return finding_of(graph, solution);
}

/// The share that is at least the value but for rounding, counting the value itself.
double share_at_least(std::span<const double> sorted, double value, double rounding) {
  const auto others = sorted.end() - std::ranges::lower_bound(sorted, value - rounding);
  return static_cast<double>(others + 1) / static_cast<double>(sorted.size() + 1);
}

/// Prominences that differ by no more than this are tied.
double prominence_rounding(double value) {
  return 1e-9 * value + 1e-14;
}

/// Whether more than that many random graphs match the graph, and as many its best community.
bool is_matched(const Finding& own, std::span<const Finding> draws, double rounding,
                double allowed) {
  const auto as_low = std::ranges::count_if(
      draws, [&](const Finding& draw) { return draw.energy <= own.energy + rounding; });
  const auto as_prominent = std::ranges::count_if(draws, [&](const Finding& draw) {
    return draw.prominence >= own.prominence - prominence_rounding(own.prominence);
  });
  return static_cast<double>(std::min(as_low, as_prominent)) > allowed;
}

void judge_graph(std::span<const Finding> draws, double rounding, Significance& result) {
  result.null_energies.assign_range(draws | std::views::transform(&Finding::energy));
  const auto as_low = std::ranges::count_if(
      result.null_energies, [&](double energy) { return energy <= result.energy + rounding; });
  const auto count = static_cast<double>(draws.size());
  result.p_value = static_cast<double>(as_low + 1) / (count + 1);
  if (draws.size() < 2) return;
  const double mean = std::ranges::fold_left(result.null_energies, 0.0, std::plus()) / count;
  double spread = 0;
  for (const Finding& draw : draws) spread = std::hypot(spread, draw.energy - mean);
  const double deviation = spread / std::sqrt(count - 1);
  result.null_mean = mean;
  result.null_deviation = deviation > rounding ? deviation : 0;
  if (deviation > rounding) result.z = (mean - result.energy) / deviation;
}

void judge_communities(std::span<const double> values, std::span<const Finding> draws, double alpha,
                       Significance& result) {
  auto bars = draws | std::views::transform(&Finding::prominence) | std::ranges::to<std::vector>();
  std::ranges::sort(bars);
  for (auto [community, value] : std::views::zip(result.communities, values)) {
    community.p_value = share_at_least(bars, value, prominence_rounding(value));
    // The bound takes links as independent, which those of series or points are not.
    if (result.null_kind == NullKind::degrees || result.null_kind == NullKind::strengths) {
      const double bound = std::pow(10, std::max(community.log10_p, -300.0));
      community.p_value = std::min(community.p_value, bound_penalty * bound);
    }
    community.significant = community.p_value <= alpha;
  }
}

/// Fills in all that needs no random graph, and returns the prominence of each community.
///
/// A given partition may come from a search of any strength, which in a random graph would beat
/// ours. So it gets credit for no more than our search finds in the same graph.
std::vector<double> describe_partition(const Graph& graph, const SignificanceOptions& options,
                                       const SolveOptions& search, const Task& task,
                                       Significance& result) {
  const bool given = !options.partition.empty();
  if (given) result.scores = score(graph, options.partition, options.model);
  const Solution solution = solve_within(task, graph, search);
  if (!given) result.scores = score(graph, solution.partition, options.model);
  result.partition = given ? options.partition : solution.partition;

  const Finding found = finding_of(graph, solution);
  result.energy = given ? std::max(result.scores.energy, found.energy) : found.energy;
  const Partition by_size = number_by_size(result.partition);
  result.communities = link_chances(graph, by_size, task.random);
  std::vector<double> values = prominences(graph, by_size);
  for (double& value : values) value = std::min(value, found.prominence);
  return values;
}

double absolute_weight(const Graph& graph) {
  double sum = 0;
  graph.for_each_edge([&](NodeId, NodeId, double weight) { sum += std::abs(weight); });
  return sum;
}

DrawGraph draws_for(const Graph& graph, NullKind kind, const SignificanceOptions& options) {
  if (kind != NullKind::cloud) return null_graphs(graph, kind);
  return [&options](Task& task) { return options.draw_cloud(task.random()); };
}

Significance test_graph(const Graph& graph, const SignificanceOptions& options, Run& run) {
  Significance result;
  result.null_kind =
      options.draw_cloud ? NullKind::cloud : choose_null(graph, options.correlations);
  const std::size_t nodes = graph.node_count();
  const std::size_t cost = graph.links().entry_count() + 4 * nodes;
  const std::size_t draw_cost =
      result.null_kind == NullKind::thresholded_correlations ? nodes * nodes : cost;
  const NullPlan plan = null_plan(options, cost, draw_cost);
  run.set_effort(1 + plan.rewirings);
  run.set_task_size(draw_cost);
  const SolveOptions search{.model = options.model,
                            .constraints = {.communities = options.communities},
                            .budget = {.work = plan.work_per_graph},
                            .run = {.seed = options.run.seed}};
  std::vector<double> values;
  run.batch(1, [&](std::size_t /*place*/, Task& task) {
    values = describe_partition(graph, options, search, task, result);
  });
  const DrawGraph draw = run.open() ? draws_for(graph, result.null_kind, options) : nullptr;
  const double rounding = 1e-11 * (absolute_weight(graph) + std::abs(result.energy));
  const Finding own{result.energy, std::ranges::fold_left(values, 0.0, std::ranges::max)};
  const double matches_allowed = options.alpha * static_cast<double>(plan.rewirings + 1) - 1;
  std::vector<Finding> draws;
  while (run.open()) {
    const std::size_t batch = plan.ends_when_settled ? 1 + 3 * draws.size() : draws_per_batch;
    draws.append_range(run.spread<Finding>(batch, [&](std::size_t /*place*/, Task& task) {
      return search_random_graph(draw(task), search, task);
    }));
    if (plan.ends_when_settled && is_matched(own, draws, rounding, matches_allowed))
      run.end_effort();
  }
  judge_graph(draws, rounding, result);
  judge_communities(values, draws, options.alpha, result);
  result.significant = result.p_value <= options.alpha;
  result.work_per_graph = plan.work_per_graph;
  result.work = run.work();
  result.stopped_by = run.stopped_by();
  result.seconds = run.seconds();
  return result;
}

}  // namespace

Significance significance(const Graph& graph, const SignificanceOptions& options) {
  if (graph.layers() != nullptr) throw UsageError("significance does not take a graph with layers");
  return with_run(options.budget, options.run,
                  [&](Run& run) { return test_graph(graph, options, run); });
}

}  // namespace spinodal
