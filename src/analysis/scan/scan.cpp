#include "spinodal/scan.hpp"

#include <bit>

#include "analysis/resolution/choice.hpp"
#include "analysis/scan/planner.hpp"
#include "analysis/scan/plateaus.hpp"
#include "spinodal/errors.hpp"
#include "tasks/parallel.hpp"
#include "tasks/run.hpp"

namespace spinodal {
namespace {

/// The ratio between the ends of a scan, by default.
constexpr double usual_span = 16;
/// The first searches, for each factor of e in the resolution. They are all of the fast effort.
constexpr double grid_density = 3;
/// On weak structure. One anneal as long as those of a search would cost as much as the whole grid.
constexpr unsigned slow_sweeps = 130;

Model at_resolution(Model model, double resolution) {
  model.resolution = resolution;
  return model;
}

/// Turns partitions into lines.
class LineMaker {
 public:
  LineMaker(const Graph& graph, const Model& model)
      : fixed_(graph, at_resolution(model, 0)), varied_(graph, {model.null, 1, 0}) {
    for (NodeId node = 0; node < graph.node_count(); ++node) loops_ += graph.loop(node);
  }

  [[nodiscard]] ScanRange line(Partition partition) const {
    ScanRange range{.partition = std::move(partition)};
    range.communities = label_bound(range.partition);
    range.intercept = fixed_.energy(range.partition);
    range.slope = varied_.offset() + loops_ +
                  expected_weight(varied_.masses(), varied_.form(), range.partition);
    return range;
  }

 private:
  Hamiltonian fixed_;
  Hamiltonian varied_;  ///< Its null term is what the resolution multiplies.
  double loops_ = 0;
};

void advise(const Graph& graph, NullModel null, Scan& scan) {
  const Describer describer(graph, null);
  const ResolutionAxis axis(scan.ranges.front().from, scan.ranges.back().to);
  std::vector<Contender> contenders(scan.ranges.size());
  parallel_for(contenders.size(), [&](std::size_t index) {
    ScanRange& range = scan.ranges[index];
    contenders[index] =
        contender(graph, describer, axis.middle(range.from, range.to), range.partition);
    range.description_length = describer.length(contenders[index].description);
  });
  scan.advised_range = best_contender(contenders);
  scan.advice = judge_choice(contenders[scan.advised_range], contenders, describer);
}

class Scanner {
 public:
  Scanner(const Graph& graph, const Model& model, double from, double to)
      : planner(from, to), graph_(graph), model_(model), lines_(graph, model) {}

  /// Returns whether the envelope fell.
  bool probe(std::span<const Probe> probes, Run& run) {
    std::vector<std::vector<ScanRange>> found(probes.size());
    found.resize(run.batch(probes.size(), [&](std::size_t place, Task& task) {
      Problem problem(graph_, {.model = at_resolution(model_, probes[place].resolution)});
      problem.parameters.slow_sweeps = slow_sweeps;
      for (const State& state : search(problem, probes[place], task)) {
        found[place].push_back(lines_.line({state.spins.begin(), state.spins.end()}));
      }
    }));
    return planner.learn(probes, found);
  }

  [[nodiscard]] Scan finish() && {
    const std::vector<double> confirmed = planner.confirmed();
    Scan result;
    result.ranges = std::move(planner).take_ranges();
    const Hamiltonian plain(graph_, Model{});
    parallel_for(result.ranges.size(), [&](std::size_t index) {
      ScanRange& range = result.ranges[index];
      range.partition = number_by_size(range.partition);
      if (plain.total_weight() == 0) return;
      range.modularity = (0 - plain.energy(range.partition)) / plain.total_weight();
    });
    mark_plateaus(graph_, confirmed, result);
    advise(graph_, model_.null, result);
    return result;
  }

  ScanPlanner planner;

 private:
  const Graph& graph_;
  Model model_;
  LineMaker lines_;
};

std::pair<double, double> ends_of(const Graph& graph, const ScanOptions& options) {
  double from = natural_resolution(graph, options.model.null) / std::sqrt(usual_span);
  if (options.to && *options.to <= from) from = *options.to / usual_span;
  const double usual_to = from * usual_span;
  from = options.from.value_or(from);
  const double to = options.to.value_or(from < usual_to ? usual_to : from * usual_span);
  if (!(from >= 0 && from < to && std::isfinite(to))) {
    throw UsageError("a scan must run from a resolution of 0 or more to a higher, finite one");
  }
  return {from, to};
}

/// The most tasks for each factor of e in the resolution. On small graphs the best partitions are
/// within reach but hard to find, and on large ones each task is dear.
double scan_density(const SpinSystem& system) {
  const double cost = static_cast<double>(system.cost()) + 1;
  // The denser a graph, the more basins compete.
  const double nodes = system.size() + 1;
  const double affordable =
      std::min(std::max(3.2e5 / nodes * std::max(1.0, cost / nodes / 8), 60.0), 3.5e7 / cost);
  return std::clamp(affordable, 12.0, 500.0);
}

Scan scan_envelope(const Graph& graph, const ScanOptions& options, Run& run) {
  const auto [from, to] = ends_of(graph, options);
  const double width = std::clamp(ResolutionAxis(from, to).width(from, to), 1.0, 16.0);
  const SpinSystem system(Hamiltonian(graph, Model{}));
  const SearchParameters effort = parameters_for(run.effort());
  run.set_task_size(system.cost());
  run.set_effort(static_cast<std::uint64_t>(
      1 + width * std::max(grid_density, effort.length * scan_density(system))));
  Scanner scanner(graph, options.model, from, to);
  scanner.probe(
      scanner.planner.grid(1 + std::bit_ceil(static_cast<std::size_t>(grid_density * width))), run);
  double last_gain = 0;
  while (run.open()) {
    const bool fell = scanner.probe(scanner.planner.next_probes(), run);
    const auto done = static_cast<double>(run.work());
    if (fell) last_gain = done;
    // An envelope that has stood for a good part of the run is unlikely to fall.
    if (effort.stops_when_converged && done > 1.3 * last_gain + 60 * width) run.end_effort();
  }
  Scan result = std::move(scanner).finish();
  result.work = run.work();
  result.stopped_by = run.stopped_by();
  result.seconds = run.seconds();
  return result;
}

}  // namespace

double natural_resolution(const Graph& graph, NullModel null) {
  if (entry_of(null).matches_weight) return 1;
  const auto charge = [&](NullModel each) {
    return entry_of(each).terms(graph, {each, 1, 0})[0].factor;
  };
  const double density = charge(matching_weight(null)) / charge(null);
  return density > 0 ? density : 1;
}

Scan scan(const Graph& graph, const ScanOptions& options) {
  return with_run(options.budget, options.run,
                  [&](Run& run) { return scan_envelope(graph, options, run); });
}

}  // namespace spinodal
