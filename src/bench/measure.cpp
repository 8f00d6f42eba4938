#include "bench/measure.hpp"

#include <new>
#include <ranges>

#include "igraph/baselines.hpp"
#include "igraph/memory.hpp"
#include "spinodal/agreement.hpp"
#include "spinodal/resolution.hpp"
#include "spinodal/scores.hpp"
#include "tasks/parallel.hpp"

namespace spinodal::bench {
namespace {

std::size_t bytes_of(const Adjacency& rows) {
  return std::span(rows.offsets).size_bytes() + std::span(rows.targets).size_bytes() +
         std::span(rows.weights).size_bytes();
}

/// This and the next leave the resolution that was used in the options.
Trial run_solver(const Graph& graph, const Detector& detector, Method method,
                 TrialOptions& options) {
  SolveOptions& solve_options = options.solve;
  solve_options.method = method;
  Trial trial{.threads =
                  solve_options.run.threads > 0 ? solve_options.run.threads : thread_count()};
  std::optional<MemoryMeter> memory;
  if (options.runs_alone) memory.emplace();
  if (detector.chooses_resolution) {
    AutoSolution solution = solve_auto(graph, solve_options);
    solve_options.model.resolution = solution.scale.resolution;
    trial.solution = std::move(static_cast<Solution&>(solution));
  } else {
    trial.solution = solve(graph, solve_options);
  }
  if (const auto allocated = memory ? memory->peak_bytes() : std::nullopt) {
    trial.peak_bytes = *allocated + bytes_of(graph.links()) + bytes_of(graph.arcs());
  }
  return trial;
}

Trial run_igraph(const Graph& graph, const Detector& detector, TrialOptions& options) {
  SolveOptions& solve = options.solve;
  if (detector.chooses_resolution) {
    solve.model.resolution =
        takes_resolution(detector.name)
            ? choose_resolution(graph, {.model = solve.model, .run = solve.run}).scale.resolution
            : Model{}.resolution;
  }
  return run_baseline(graph, detector.name, solve, options.timeout);
}

Measures measures_of(const Trial& trial, const Scores& scores) {
  return {.communities = static_cast<double>(scores.communities.size()),
          .energy = scores.energy,
          .modularity = scores.modularity.value_or(undefined),
          .modularity_at_resolution = scores.modularity_at_resolution.value_or(undefined),
          .conductance_mean = scores.mean_conductance.value_or(undefined),
          .conductance_max = scores.max_conductance.value_or(undefined),
          .normalized_cut = scores.normalized_cut.value_or(undefined),
          .disconnected = static_cast<double>(scores.disconnected),
          .seconds = trial.solution.seconds,
          .work = static_cast<double>(trial.solution.work),
          .threads = static_cast<double>(trial.threads),
          .peak_memory_mb =
              trial.peak_bytes ? static_cast<double>(*trial.peak_bytes) / 1e6 : undefined};
}

}  // namespace

const MeasureField* find_measure(std::string_view name) {
  const auto* field = std::ranges::find(measure_fields, name, &MeasureField::name);
  return field == measure_fields.end() ? nullptr : field;
}

std::vector<double> measure_values(std::span<const Measures> samples, const MeasureField& field) {
  return {std::from_range, samples | std::views::transform(field.member)};
}

Measures combine(std::span<const Measures> samples, double (*statistic)(std::vector<double>)) {
  Measures combined;
  for (const MeasureField& field : measure_fields)
    combined.*field.member = statistic(measure_values(samples, field));
  return combined;
}

MeasuredTrial measure(const Graph& graph, const Detector& detector, const TrialOptions& options,
                      const Partition& truth) {
  TrialOptions used = options;
  Trial trial = detector.solver ? run_solver(graph, detector, *detector.solver, used)
                                : run_igraph(graph, detector, used);
  if (trial.status != TrialStatus::ok) return {std::move(trial), {}};
  const Partition& partition = trial.solution.partition;
  Measures measures =
      measures_of(trial, score(graph, partition, options.solve.model, options.solve.run.threads));
  if (detector.solver || takes_resolution(detector.name))
    measures.resolution = used.solve.model.resolution;
  measures.description_length = description_length(graph, partition, options.solve.model.null);
  // Energies at another resolution would mislead beside the other methods'.
  if (detector.chooses_resolution)
    trial.solution.trace = {{measures.seconds, trial.solution.work, measures.energy}};
  if (!truth.empty()) {
    const Agreement found = agreement(partition, truth);
    measures.nmi = found.nmi;
    measures.ami = found.ami;
    measures.ari = found.ari;
    measures.vi = found.vi;
  }
  return {std::move(trial), measures};
}

}  // namespace spinodal::bench
