#include "bench/compare.hpp"

#include <algorithm>
#include <format>

#include "bench/columns.hpp"
#include "tasks/deadline.hpp"

namespace spinodal::bench {
namespace {

std::vector<double> values_over_runs(const MethodResult& result, std::string_view measure) {
  return measure_values(result.runs, *find_measure(measure));
}

MethodResult run_method(const Graph& graph, std::size_t index, const CompareOptions& options) {
  const RunOptions& overall = options.trial.solve.run;
  MethodResult result{options.detectors[index].name};
  TrialOptions trial_options = options.trial;
  trial_options.solve.run.on_progress = nullptr;
  for (unsigned run = 0; run < options.runs; ++run, ++trial_options.solve.run.seed) {
    if (overall.on_progress) {
      overall.on_progress({static_cast<double>(index * options.runs + run) /
                           static_cast<double>(options.detectors.size() * options.runs)});
    }
    auto [trial, measures] =
        Deadline({}, overall.interrupt).interrupted()
            ? MeasuredTrial{{TrialStatus::interrupted}, {}}
            : measure(graph, options.detectors[index], trial_options, options.truth);
    if (trial.status != TrialStatus::ok) {
      if (run == 0) return {result.method, std::move(trial)};
      result.best.note =
          std::format("run {} of {}: {}{}{}", run + 1, options.runs, name_of(trial.status),
                      trial.note.empty() ? "" : ", ", trial.note);
      break;
    }
    result.runs.push_back(measures);
    if (run == 0 || measures.energy < result.measures.energy) {
      result.best = std::move(trial);
      result.measures = measures;
    }
  }
  result.measures.seconds = median(values_over_runs(result, "seconds"));
  result.measures.peak_memory_mb = largest(values_over_runs(result, "peak_memory_mb"));
  return result;
}

}  // namespace

Comparison compare(const Graph& graph, const CompareOptions& options) {
  Comparison comparison;
  std::vector<MethodResult>& methods = comparison.methods;
  for (std::size_t index = 0; index < options.detectors.size(); ++index) {
    const MethodResult& result = methods.emplace_back(run_method(graph, index, options));
    if (result.best.status != TrialStatus::ok) continue;
    if (!comparison.winner ||
        result.measures.energy < methods[*comparison.winner].measures.energy) {
      comparison.winner = index;
    }
  }
  for (MethodResult& result : methods) {
    if (result.best.solution.partition.empty()) continue;
    result.with_winner = agreement(result.best.solution.partition,
                                   methods[*comparison.winner].best.solution.partition);
  }
  comparison.interrupted = Deadline({}, options.trial.solve.run.interrupt).interrupted();
  return comparison;
}

Table comparison_table(const Comparison& comparison) {
  using Row = MethodResult;
  const bool has_truth = std::ranges::any_of(
      comparison.methods, [](const Row& row) { return !std::isnan(row.measures.nmi); });
  const auto with_winner = [](double Agreement::* member) {
    return [=](const Row& row) { return row.with_winner ? *row.with_winner.*member : undefined; };
  };
  Columns columns(comparison.methods);
  columns.text("method", &Row::method)
      .text("status", [](const Row& row) { return name_of(row.best.status); })
      .integer("runs", [](const Row& row) { return row.runs.size(); });
  for (const MeasureField& field : measure_fields) {
    if (field.member == &Measures::nmi && !has_truth) break;
    add_measure_column(columns, field);
    if (field.member != &Measures::modularity) continue;
    columns
        .real("modularity_median",
              [](const Row& row) { return median(values_over_runs(row, "modularity")); })
        .real("modularity_spread", [](const Row& row) {
          const std::vector<double> values = values_over_runs(row, "modularity");
          return largest(values) - smallest(values);
        });
  }
  return columns.real("nmi_with_best", with_winner(&Agreement::nmi))
      .real("ari_with_best", with_winner(&Agreement::ari))
      .text("note", [](const Row& row) { return row.best.note; })
      .table();
}

std::vector<SampledResult> sampled_results(const Comparison& comparison, unsigned planned_runs) {
  std::vector<SampledResult> results;
  results.reserve(comparison.methods.size());
  for (const MethodResult& each : comparison.methods) {
    results.push_back(
        {"", each.method, std::string(name_of(each.best.status)), each.runs, planned_runs});
  }
  return results;
}

}  // namespace spinodal::bench
