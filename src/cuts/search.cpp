#include "cuts/search.hpp"

#include <cmath>

#include "cuts/exact.hpp"
#include "cuts/flow.hpp"
#include "cuts/quench.hpp"
#include "cuts/spectral.hpp"
#include "cuts/starts.hpp"
#include "search/parameters.hpp"

namespace spinodal {
namespace {

constexpr std::size_t cut_population = 6;
// On a large mesh, several flows through thin bands do more than one through a wide band.
constexpr double most_band_nodes = 200'000;
/// Above this many nodes and edges, the normal effort has at most one batch after the opening.
constexpr std::uint64_t large_cut_graph = 600'000;
constexpr std::uint64_t most_batches = 4;
constexpr unsigned enough_agreeing = 3;
constexpr int most_redraws = 6;
constexpr double worthwhile_gain = 0.005;

enum class CutTask { bridge, scratch, bisection, spectral, communities, crossing };

// Task 0 comes before these. The slowest is last, so that a short time limit keeps the others.
constexpr std::array opening_batch{CutTask::bridge, CutTask::scratch, CutTask::bisection,
                                   CutTask::spectral};
// Community detection cannot be cut short, so it waits until its time is a small part of the whole.
constexpr std::array later_batch{CutTask::communities, CutTask::bisection, CutTask::communities,
                                 CutTask::crossing,    CutTask::scratch,   CutTask::crossing,
                                 CutTask::communities, CutTask::crossing};
constexpr std::uint64_t opening_work = 1 + opening_batch.size();

CutTask kind_of_cut_task(std::uint64_t task, CutMethod method) {
  if (method == CutMethod::spectral) return CutTask::spectral;
  const CutTask kind = task < opening_work
                           ? opening_batch[task - 1]
                           : later_batch[(task - opening_work) % later_batch.size()];
  const bool needs_best = kind == CutTask::bridge || kind == CutTask::communities;
  return needs_best && method != CutMethod::best ? CutTask::scratch : kind;
}

}  // namespace

CutSearch::CutSearch(const Graph& graph, const CutProblem& problem, const CheegerOptions& options,
                     Run& run)
    : graph_(graph), problem_(problem), options_(options), run_(run), population_(cut_population) {}

CheegerCut CutSearch::search() {
  const SearchParameters effort = parameters_for(run_.effort());
  const std::uint64_t size = graph_.node_count() + graph_.edge_count();
  const auto normal_batches = std::clamp<std::uint64_t>(large_cut_graph / size, 1, most_batches);
  const auto batches =
      static_cast<std::uint64_t>(std::ceil(effort.length * static_cast<double>(normal_batches)));
  run_.set_effort(opening_work + later_batch.size() * batches);
  if (options_.method == CutMethod::spectral) run_.end_after(2);
  run_batch(1);
  run_batch(opening_batch.size());
  // On a large graph a later batch takes twice as long as the opening.
  if (effort.stops_when_converged && size > large_cut_graph && agreeing_ >= enough_agreeing)
    run_.end_effort();
  while (run_.open()) run_batch(later_batch.size());
  result_.stopped_by = run_.stopped_by();
  return std::move(result_);
}

// This one always finishes, so that there is a cut to return.
CutSearch::Finding CutSearch::first_task() {
  const Pieces components = connected_components(problem_.links());
  result_.components = components.count;
  Finding finding;
  if (components.count > 1) finding = {component_cut(problem_, components), 0.0};
  if (finding.cut.feasible()) {
    run_.end_after(1);
  } else if (options_.method == CutMethod::best &&
             problem_.node_count() <= surely_enumerated_nodes) {
    if (components.count == 1) {
      finding.eigenvalue_floor =
          find_fiedler(problem_, Random(options_.run.seed), {}).eigenvalue_floor;
    }
    finding.optimal = enumerate_cuts(problem_, finding.cut, {});
    run_.end_after(1);
  } else {
    keep_better(finding.cut, breadth_first_cut(problem_, 0));
  }
  return finding;
}

void CutSearch::run_batch(std::size_t count) {
  std::vector<Finding> findings(count);
  const std::uint64_t first = run_.work();
  findings.resize(run_.batch(count, [&](std::size_t place, Task& task) {
    findings[place] = first == 0 ? first_task() : run_task(first + place, task.random);
    findings[place].seconds = run_.seconds();
    // What a task returns once its time is up may be half done.
    task.deadline.abandon_if_passed();
  }));
  for (Finding& finding : findings) accept(std::move(finding));
}

CutSearch::Finding CutSearch::run_task(std::uint64_t number, Random& random) const {
  const CutTask kind = kind_of_cut_task(number, options_.method);
  if (kind == CutTask::spectral) return spectral_task();
  MultilevelCut multilevel(options_.method, Random(random()), deadline_);
  Cut cut;
  if (kind == CutTask::bisection) {
    cut = from_bisection(multilevel, random);
  } else if (kind == CutTask::communities) {
    cut = multilevel.from_communities(problem_, detect_communities(random));
  } else if (kind == CutTask::crossing) {
    cut = population_.select(random, 1);
  } else {
    cut = multilevel.from_scratch(problem_);
  }
  if (deadline_.passed()) return {};
  if (kind == CutTask::bridge) {
    keep_better(cut, bridge_cut(problem_));
    const bool small = problem_.node_count() <= most_enumerated_nodes;
    if (small && enumerate_cuts(problem_, cut, deadline_)) return {.cut = cut, .optimal = true};
  }
  if (number >= opening_work)
    cut = multilevel.overlay(problem_, population_.select(random, 2), cut);
  return {polish(std::move(cut), random)};
}

CutSearch::Finding CutSearch::spectral_task() const {
  if (result_.components > 1) return {};
  const Fiedler fiedler = find_fiedler(problem_, Random(options_.run.seed), deadline_);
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

Partition CutSearch::detect_communities(Random& random) const {
  const RunOptions run{.seed = random(), .interrupt = options_.run.interrupt};
  return solve(graph_, {.budget = {.effort = Effort::fast}, .run = run}).partition;
}

// Starts from a more even cut than was asked for. Without a share, flow then finds the best subset
// of each side exactly, which is the optimum unless the cut runs through that.
Cut CutSearch::from_bisection(MultilevelCut& multilevel, Random& random) const {
  const double share = std::max(problem_.min_share(), 0.45 - 0.1 * random.uniform());
  Cut halves = multilevel.from_scratch(problem_.with_share(share));
  if (deadline_.passed()) return {};
  halves.rank = problem_.rank(halves.totals);
  Cut cut = multilevel.overlay(problem_, halves, halves);
  if (problem_.min_share() > 0) return cut;
  for (const Side side : {Side{0}, Side{1}}) {
    const double ratio = cut.totals.ratio(cut.totals.lighter_side());
    keep_better(cut, shrink_by_flow(problem_, halves, side, ratio, FlowPatience::brief, deadline_));
  }
  return cut;
}

Cut CutSearch::polish(Cut cut, Random& random) const {
  if (deadline_.passed()) return {};
  const double thinning = std::min(1.0, most_band_nodes / problem_.node_count());
  for (int redraws = 0; redraws < most_redraws; ++redraws) {
    const double before = cut.rank.cost;
    const double share = (0.05 + 0.45 * random.uniform()) * thinning;
    cut = redraw_by_flow(problem_, std::move(cut), share, deadline_);
    if (cut.rank.cost >= before * (1 - worthwhile_gain)) break;
  }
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
  if (options_.method == CutMethod::spectral && finding.cut.feasible()) population_.keep_best(0);
  if (population_.empty() || finding.cut.rank.cost < best().rank.cost) agreeing_ = 0;
  if (finding.cut.feasible() && (population_.empty() || finding.cut.rank.cost <= best().rank.cost))
    ++agreeing_;
  if (!finding.cut.sides.empty() &&
      !std::ranges::contains(population_.members(), finding.cut.rank, &Cut::rank)) {
    population_.admit(std::move(finding.cut));
  }
  ++result_.work;
  if (finding.optimal || best().rank == CutRank{0, 0}) {
    result_.optimal = true;
    // The opening batch goes on, for the lower bound.
    run_.end_after(opening_work);
  }
  if (!best().feasible()) return;
  const double earlier = result_.trace.empty() ? 0 : result_.trace.back().seconds;
  result_.trace.push_back({std::max(earlier, finding.seconds), result_.work, best().rank.cost});
}

}  // namespace spinodal
