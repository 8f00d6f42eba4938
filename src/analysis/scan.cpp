// If any partition beats the envelope, it does so at a corner (Eisner and Severance 1976). So the
// search runs at the corners, starting from the two partitions that tie there. The envelope is the
// population: a partition found at one resolution is kept wherever it is the best.
#include "spinodal/scan.hpp"

#include <bit>
#include <map>

#include "analysis/scan_envelope.hpp"
#include "analysis/scan_plateaus.hpp"
#include "analysis/scan_search.hpp"
#include "search/recombine.hpp"
#include "spinodal/errors.hpp"
#include "tasks/parallel.hpp"
#include "tasks/task_sequence.hpp"

namespace spinodal {
namespace {

/// The ratio between the ends of a scan, by default.
constexpr double usual_span = 16;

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
                  expected_weight(varied_.masses(), varied_.coupling(), range.partition);
    return range;
  }

 private:
  Hamiltonian fixed_;
  Hamiltonian varied_;  ///< Its null term is what the resolution multiplies.
  double loops_ = 0;
};

/// One search. Its parents are the ranges from `first` up to `end`.
struct Probe {
  double resolution = 0;
  std::size_t first = 0;
  std::size_t end = 0;
  unsigned tries = 0;  ///< Earlier searches at this resolution.
  double urgency = 0;
};

/// What a search at a resolution came to.
struct Finding {
  double resolution = 0;
  double slope = 0;   ///< No two lines of an envelope share one.
  bool held = false;  ///< The partitions that tied there could not be adapted to it.
};

class Scanner {
 public:
  Scanner(const Graph& graph, const Model& model, double from, double to)
      : graph_(graph), model_(model), lines_(graph, model), axis_(from, to), envelope_(from, to) {}

  /// The middle, the ends, and then ever finer, so that any prefix covers the span.
  [[nodiscard]] std::vector<Probe> grid(double from, double to, std::size_t count) const {
    std::vector<Probe> probes{{axis_.middle(from, to)}, {from}, {to}};
    std::vector<std::pair<double, double>> gaps{{from, probes[0].resolution},
                                                {probes[0].resolution, to}};
    for (std::size_t next = 0; probes.size() < count; ++next) {
      const auto [low, high] = gaps[next];
      const double middle = axis_.middle(low, high);
      probes.push_back({middle});
      gaps.insert(gaps.end(), {{low, middle}, {middle, high}});
    }
    return probes;
  }

  /// Between wide ranges there is most to gain, and less after each search that found nothing.
  [[nodiscard]] std::vector<Probe> most_urgent_corners() const {
    const std::vector<ScanRange>& ranges = envelope_.ranges();
    std::vector<Probe> probes;
    for (std::size_t corner = 0; corner <= ranges.size(); ++corner) {
      Probe probe{envelope_.corner(corner), std::max<std::size_t>(corner, 1) - 1,
                  std::min(corner + 1, ranges.size())};
      if (const auto found = tries_.find(probe.resolution); found != tries_.end()) {
        probe.tries = found->second;
      }
      const double width = axis_.width(ranges[probe.first].from, ranges[probe.end - 1].to);
      probe.urgency = (width + 0.2) / std::pow(probe.tries + 1, 2);
      probes.push_back(probe);
    }
    std::ranges::stable_sort(probes, std::greater(), &Probe::urgency);
    probes.resize((probes.size() + 1) / 2);
    return probes;
  }

  void run(std::span<const Probe> probes, TaskSequence& tasks) {
    std::vector<ScanRange> found(probes.size());
    std::vector<std::uint8_t> held(probes.size());
    found.resize(tasks.run(probes.size(), [&](std::size_t place, Drive& drive) {
      auto [partition, parents_held] = search(probes[place], drive);
      found[place] = lines_.line(std::move(partition));
      held[place] = parents_held ? 1 : 0;
    }));
    for (std::size_t place = 0; place < found.size(); ++place) {
      const Probe& probe = probes[place];
      ++tries_[probe.resolution];
      findings_.push_back({probe.resolution, found[place].slope, held[place] != 0});
      envelope_.offer(std::move(found[place]));
    }
  }

  [[nodiscard]] Scan finish() && {
    Scan result;
    result.ranges = std::move(envelope_).take_ranges();
    const Hamiltonian plain(graph_, {});
    parallel_for(plain.total_weight() > 0 ? result.ranges.size() : 0, [&](std::size_t index) {
      ScanRange& range = result.ranges[index];
      range.modularity = (0 - plain.energy(range.partition)) / plain.total_weight();
    });
    result.plateaus = mark_plateaus(graph_, result.ranges, confirmed(result.ranges));
    return result;
  }

 private:
  /// The resolutions at which a search bore the envelope out, in rising order. Elsewhere it may be
  /// only a well-polished partition that outdoes rough ones.
  [[nodiscard]] std::vector<double> confirmed(std::span<const ScanRange> ranges) const {
    std::vector<double> resolutions;
    for (const Finding& finding : findings_) {
      const auto range = std::ranges::lower_bound(ranges, finding.resolution, {}, &ScanRange::to);
      if (finding.held || (range != ranges.end() && range->slope == finding.slope))
        resolutions.push_back(finding.resolution);
    }
    std::ranges::sort(resolutions);
    return resolutions;
  }

  /// Also returns whether the probe's parents held, as in Finding.
  [[nodiscard]] std::pair<Partition, bool> search(const Probe& probe, Drive& drive) const {
    const Problem problem(graph_, {.model = at_resolution(model_, probe.resolution)});
    const std::span<const ScanRange> ranges = envelope_.ranges();
    const auto tied = ranges.subspan(probe.first, probe.end - probe.first);
    if (tied.empty()) return {problem.partition(first_pass(problem, drive).spins), false};
    const auto adapted = probe.tries == 0 ? adapt_to_corner(problem, tied, drive) : std::nullopt;
    if (adapted) return {problem.partition(adapted->spins), false};
    const State explored = explore_corner(problem, probe.resolution, tied, ranges, drive);
    return {problem.partition(explored.spins), probe.tries == 0};
  }

  const Graph& graph_;
  Model model_;
  LineMaker lines_;
  ResolutionAxis axis_;
  Envelope envelope_;
  std::map<double, unsigned> tries_;
  std::vector<Finding> findings_;
};

/// The resolution at which the model charges as much in all as the links weigh.
double natural_resolution(const Graph& graph, NullModel null) {
  if (null != NullModel::constant) return 1;
  const auto charge = [&](NullModel each) {
    return Hamiltonian(graph, {each, 1, 0}).coupling().factors[0];
  };
  const double density = charge(NullModel::uniform) / charge(NullModel::constant);
  return density > 0 ? density : 1;
}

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

/// Tasks for each factor of e in the resolution. Tiny graphs have few corners, and on large ones
/// each task is dear.
double scan_density(Effort effort, std::size_t cost) {
  if (effort == Effort::fast) return 3;
  const double root = std::sqrt(static_cast<double>(cost) + 1);
  const double normal = std::max(12.0, std::min({std::max(2.8 * root, 40.0), 200.0, 2.8e4 / root}));
  return normal * (effort == Effort::strong ? 10 : 1);
}

}  // namespace

Scan scan(const Graph& graph, const ScanOptions& options) {
  const Deadline deadline(options.budget.time_limit, options.run.interrupt);
  Scan result;
  with_threads(options.run.threads, [&] {
    const auto [from, to] = ends_of(graph, options);
    const double width = std::clamp(ResolutionAxis(from, to).width(from, to), 1.0, 16.0);
    const std::size_t cost = SpinSystem(Hamiltonian(graph, {})).cost();
    const auto work =
        static_cast<std::uint64_t>(1 + width * scan_density(options.budget.effort, cost));
    TaskSequence tasks(options.budget, options.run, deadline, work, cost);
    Scanner scanner(graph, options.model, from, to);
    scanner.run(scanner.grid(from, to, 1 + std::bit_ceil(static_cast<std::size_t>(3 * width))),
                tasks);
    while (tasks.open()) scanner.run(scanner.most_urgent_corners(), tasks);
    result = std::move(scanner).finish();
    result.work = tasks.work();
    result.stopped_by = tasks.stopped_by();
  });
  result.seconds = deadline.seconds();
  return result;
}

}  // namespace spinodal
