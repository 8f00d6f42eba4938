#include "cuts/search.hpp"

#include <mutex>

#include "cuts/exact.hpp"
#include "cuts/flow.hpp"
#include "cuts/multilevel.hpp"
#include "cuts/quench.hpp"
#include "cuts/spectral.hpp"
#include "cuts/starts.hpp"
#include "tasks/parallel.hpp"

namespace spinodal {
namespace {

constexpr std::uint64_t cut_batch_size = 8;
constexpr std::size_t cut_pool_size = 6;
// The slowest task comes last of those that every effort runs, so that a short time limit does not
// lose the others.
constexpr std::uint64_t spectral_task_index = 4;

bool starts_from_communities(std::uint64_t task) {
  return task % 4 == 2 || task == cut_batch_size;
}

bool starts_from_bisection(std::uint64_t task) {
  return task % 4 == 3;
}

std::uint64_t planned_cut_tasks(const Graph& graph, const CheegerOptions& options) {
  const Budget& budget = options.budget;
  const std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();
  if (options.method == CutMethod::spectral)
    return std::min<std::uint64_t>(budget.work.value_or(2), 2);
  if (budget.work || budget.time_limit) return budget.work.value_or(unlimited);
  if (budget.effort == Effort::fast) return spectral_task_index + 1;
  const std::uint64_t size = graph.node_count() + graph.edge_count();
  const auto batches = std::clamp<std::uint64_t>(400'000 / size, 2, 6);
  return 1 + cut_batch_size * batches * (budget.effort == Effort::strong ? 8 : 1);
}

}  // namespace

CutSearch::CutSearch(const Graph& graph, const CutProblem& problem, const CheegerOptions& options,
                     const Deadline& deadline)
    : graph_(graph),
      problem_(problem),
      options_(options),
      deadline_(deadline),
      task_count_(planned_cut_tasks(graph, options)) {}

CheegerCut CutSearch::run() {
  accept(first_task());
  while (result_.work < task_count_ && !deadline_.passed()) {
    run_batch(std::min(cut_batch_size, task_count_ - result_.work));
  }
  if (result_.work < task_count_) {
    result_.stopped_by = deadline_.reason();
  } else if (result_.work == options_.budget.work) {
    result_.stopped_by = StopReason::work;
  }
  return std::move(result_);
}

// This one always finishes, so that there is a cut to return.
CutSearch::Finding CutSearch::first_task() {
  const Pieces components = connected_components(problem_.links());
  result_.components = components.count;
  Finding finding;
  if (components.count > 1) finding = {component_cut(problem_, components), 0.0};
  if (finding.cut.feasible()) {
    task_count_ = 1;
  } else if (options_.method == CutMethod::best && problem_.node_count() <= most_enumerated_nodes) {
    if (components.count == 1) {
      finding.eigenvalue_floor =
          find_fiedler(problem_, Random(options_.run.seed), {}).eigenvalue_floor;
    }
    finding.cut = exact_cut(problem_);
    result_.optimal = true;
    task_count_ = 1;
  } else {
    keep_better(finding.cut, breadth_first_cut(problem_, 0));
  }
  finding.seconds = deadline_.seconds();
  return finding;
}

void CutSearch::run_batch(std::uint64_t count) {
  std::vector<std::optional<Finding>> findings(count);
  std::mutex reporting;
  std::uint64_t finished = result_.work;
  parallel_for(count, [&](std::size_t index) {
    if (deadline_.passed()) return;
    Finding finding = run_task(result_.work + index);
    finding.seconds = deadline_.seconds();
    if (deadline_.passed()) return;
    findings[index] = std::move(finding);
    const std::scoped_lock lock(reporting);
    report_progress(++finished);
  });
  for (std::optional<Finding>& finding : findings) {
    if (!finding || result_.optimal) break;
    accept(std::move(*finding));
  }
}

CutSearch::Finding CutSearch::run_task(std::uint64_t task) const {
  if (options_.method == CutMethod::spectral || task == spectral_task_index) {
    return spectral_task(Random(options_.run.seed));
  }
  Random random = Random(options_.run.seed).stream(task);
  if (task > cut_batch_size) return {combining_task(task, random)};
  if (starts_from_bisection(task)) return {bisection_task(random)};
  Cut cut = newcomer(task, random);
  if (task == 1 && options_.method == CutMethod::best) keep_better(cut, bridge_cut(problem_));
  return {polish(std::move(cut), random)};
}

CutSearch::Finding CutSearch::spectral_task(const Random& random) const {
  if (result_.components > 1) return {};
  const Fiedler fiedler = find_fiedler(problem_, random, deadline_);
  Finding finding{.cut = {}, .eigenvalue_floor = fiedler.eigenvalue_floor};
  const bool wants_cut =
      options_.method == CutMethod::best || options_.method == CutMethod::spectral;
  if (!wants_cut || deadline_.passed()) return finding;
  const Cut swept = sweep_cut(problem_, fiedler.order);
  const Side light = swept.totals.lighter_side();
  finding.cut = shrink_by_flow(problem_, swept, light, swept.totals.ratio(light),
                               FlowPatience::thorough, deadline_);
  if (options_.method == CutMethod::best) {
    finding.cut = quench_cut(problem_, std::move(finding.cut), deadline_);
  }
  return finding;
}

Cut CutSearch::newcomer(std::uint64_t task, Random& random) const {
  MultilevelCut multilevel(options_.method, Random(random()), deadline_);
  if (options_.method != CutMethod::best || !starts_from_communities(task)) {
    return multilevel.from_scratch(problem_);
  }
  const Solution communities =
      solve(graph_, {.budget = {.effort = Effort::fast},
                     .run = {.seed = random(), .interrupt = options_.run.interrupt}});
  return multilevel.from_communities(problem_, communities.partition);
}

// Starts from a more even cut than was asked for. Without a share, flow then finds the best subset
// of each side exactly, which is the optimum unless the cut runs through that.
Cut CutSearch::bisection_task(Random& random) const {
  const double share = std::max(problem_.min_share(), 0.45 - 0.1 * random.uniform());
  MultilevelCut multilevel(options_.method, random.stream(0), deadline_);
  Cut halves = multilevel.from_scratch(problem_.with_share(share));
  if (deadline_.passed()) return {};
  halves.rank = problem_.rank(halves.totals);
  Cut cut = multilevel.overlay(problem_, halves, halves);
  if (problem_.min_share() > 0) return polish(std::move(cut), random);
  for (const Side side : {Side{0}, Side{1}}) {
    const double ratio = cut.totals.ratio(cut.totals.lighter_side());
    keep_better(cut, shrink_by_flow(problem_, halves, side, ratio, FlowPatience::brief, deadline_));
  }
  return cut;
}

Cut CutSearch::combining_task(std::uint64_t task, Random& random) const {
  MultilevelCut multilevel(options_.method, random.stream(0), deadline_);
  const std::size_t pick = std::min(random.below(pool_.size()), random.below(pool_.size()));
  const Cut partner = task % 2 == 0 ? newcomer(task, random) : pool_[random.below(pool_.size())];
  if (deadline_.passed()) return {};
  return polish(multilevel.overlay(problem_, pool_[pick], partner), random);
}

Cut CutSearch::polish(Cut cut, Random& random) const {
  if (deadline_.passed()) return {};
  cut = redraw_by_flow(problem_, std::move(cut), 0.05 + 0.45 * random.uniform(), deadline_);
  if (problem_.min_share() > 0) return cut;
  const Side light = cut.totals.lighter_side();
  return shrink_by_flow(problem_, cut, light, cut.totals.ratio(light), FlowPatience::brief,
                        deadline_);
}

void CutSearch::accept(Finding finding) {
  if (finding.eigenvalue_floor) {
    result_.lower_bound = problem_.spectral_bound(*finding.eigenvalue_floor);
  }
  // The first cut only stands in for the spectral one.
  if (options_.method == CutMethod::spectral && finding.cut.feasible()) pool_.clear();
  const auto place = std::ranges::lower_bound(pool_, finding.cut.rank, {}, &Cut::rank);
  if (!finding.cut.sides.empty() && (place == pool_.end() || place->rank != finding.cut.rank)) {
    pool_.insert(place, std::move(finding.cut));
    if (pool_.size() > cut_pool_size) pool_.pop_back();
  }
  ++result_.work;
  if (!best().feasible()) return;
  const double earlier = result_.trace.empty() ? 0 : result_.trace.back().seconds;
  result_.trace.push_back({std::max(earlier, finding.seconds), result_.work, best().rank.cost});
  if (best().totals.weight == 0) {
    result_.optimal = true;
    task_count_ = result_.work;
  }
}

void CutSearch::report_progress(std::uint64_t finished) const {
  if (!options_.run.on_progress) return;
  const std::optional<double>& time_limit = options_.budget.time_limit;
  const double of_work = static_cast<double>(finished) / static_cast<double>(task_count_);
  const double of_time = time_limit ? deadline_.seconds() / *time_limit : 0;
  options_.run.on_progress({.fraction = std::min(1.0, std::max(of_work, of_time))});
}

}  // namespace spinodal
