#include "analysis/resolution/survey.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <format>

#include "multilevel/reduction.hpp"
#include "search/operators.hpp"
#include "spinodal/scan.hpp"

namespace spinodal {
namespace {

/// The factor between the first resolutions. Each later stride is the root of the one before.
constexpr double first_stride = 4;
/// The rounds of those, by the ends of links and the nodes. On a large graph a default search is
/// only a few first passes long, and the survey should not cost much more.
constexpr CountByCost shorter_strides{6.5, 0.25, 1, 3};
/// Enough for any graph that fits in memory, whatever its weights.
constexpr std::size_t most_long_strides = 24;
/// By the ends of links and the nodes.
constexpr CountByCost survey_offspring{6, 0.6, 0, 3};
/// Of a slow anneal, where structure is weak.
constexpr unsigned survey_sweeps = 40;

/// So that a user can type the choice as it is printed.
double to_three_digits(double resolution) {
  const std::string text = std::format("{:.3g}", resolution);
  std::from_chars(text.data(), text.data() + text.size(), resolution);
  return resolution;
}

std::size_t size_of(const Graph& graph) {
  return graph.links().entry_count() + graph.node_count();
}

}  // namespace

std::size_t affordable_improvements(const Graph& graph) {
  return static_cast<std::size_t>(survey_offspring(size_of(graph)));
}

Survey::Survey(const Graph& graph, const Describer& describer, const SolveOptions& options,
               std::size_t improvements, Run& run)
    : graph_(graph), describer_(describer), options_(options), improvements_(improvements) {
  run.set_task_size(size_of(graph));
  probe({natural_resolution(graph, options.model.null)}, run);
  while (run.open() && contenders_.size() < most_long_strides) {
    std::vector<double> next;
    if (may_gain_above()) next.push_back(contenders_.back().resolution * first_stride);
    if (may_gain_below()) next.push_back(contenders_.front().resolution / first_stride);
    if (next.empty()) break;
    probe(std::move(next), run);
  }
  const auto rounds = static_cast<int>(shorter_strides(size_of(graph)));
  double stride = first_stride;
  for (int round = 0; round < rounds; ++round) {
    stride = std::sqrt(stride);
    const double centre = best().resolution;
    probe({centre / stride, centre * stride}, run);
  }
}

const Contender& Survey::finer_than(double resolution) const {
  const auto found = std::ranges::lower_bound(
      contenders_, to_three_digits(first_stride * resolution), {}, &Contender::resolution);
  return found == contenders_.end() ? contenders_.back() : *found;
}

void Survey::probe(std::vector<double> resolutions, Run& run) {
  std::ranges::transform(resolutions, resolutions.begin(), to_three_digits);
  std::vector<Partition> found(resolutions.size());
  std::vector<Contender> judged(resolutions.size());
  const std::size_t count = run.batch(resolutions.size(), [&](std::size_t place, Task& task) {
    found[place] = search_at(resolutions[place], task);
    judged[place] = contender(graph_, describer_, resolutions[place], found[place]);
  });
  for (std::size_t place = 0; place < count; ++place) {
    judged[place].partition = partitions_.emplace_back(std::move(found[place]));
    contenders_.push_back(judged[place]);
  }
  std::ranges::stable_sort(contenders_, {}, &Contender::resolution);
}

Partition Survey::search_at(double resolution, Task& task) const {
  Model model = options_.model;
  model.resolution = resolution;
  const Problem problem({graph_, model}, options_, {.slow_sweeps = survey_sweeps});
  State state = first_pass(problem, task);
  for (std::size_t round = 0; round < improvements_; ++round) {
    State child = recombine(problem, {&state, 1}, task);
    if (child.energy < state.energy) state = std::move(child);
  }
  return problem.spin_of_node ? number_by_size(expand_to_nodes(*problem.spin_of_node, state.spins))
                              : number_by_size(state.spins);
}

// Smaller communities save more on the links until they fall apart. While no scale pays, one
// may lie anywhere before that.
bool Survey::may_gain_above() const {
  const Contender& last = contenders_.back();
  if (last.triviality == Triviality::Kind::one_community) return true;
  if (last.triviality != Triviality::Kind::none) return false;
  if (contenders_.size() == 1) return true;
  const Contender& before = contenders_.end()[-2];
  if (last.description.gain < before.description.gain) return false;
  return !pays(best(), contenders_) || best().resolution >= before.resolution;
}

bool Survey::may_gain_below() const {
  const Contender& first = contenders_.front();
  if (first.triviality == Triviality::Kind::single_nodes) return true;
  if (first.triviality != Triviality::Kind::none) return false;
  // A graph in many components never comes to one community, but it stops changing.
  if (contenders_.size() > 1 && std::ranges::equal(first.partition, contenders_[1].partition))
    return false;
  if (pays(best(), contenders_)) return best().resolution <= first.resolution;
  return !first.is_lopsided;
}

}  // namespace spinodal
