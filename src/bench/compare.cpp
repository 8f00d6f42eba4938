#include "bench/compare.hpp"

#include <algorithm>
#include <format>

#include "bench/columns.hpp"
#include "tasks/deadline.hpp"

namespace spinodal::bench {
namespace {

MethodResult run_method(const Graph& graph, std::size_t index, const CompareOptions& options) {
  const RunOptions& overall = options.trial.solve.run;
  MethodResult result{options.detectors[index].name};
  TrialOptions trial_options = options.trial;
  trial_options.solve.run.on_progress = nullptr;
  std::vector<double> seconds;
  std::vector<double> memory;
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
    result.modularities.push_back(measures.modularity);
    seconds.push_back(measures.seconds);
    memory.push_back(measures.peak_memory_mb);
    if (run == 0 || measures.energy < result.measures.energy) {
      result.best = std::move(trial);
      result.measures = measures;
    }
  }
  result.measures.seconds = median(seconds);
  result.measures.peak_memory_mb = largest(memory);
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
      .integer("runs", [](const Row& row) { return row.modularities.size(); });
  for (const MeasureField& field : measure_fields) {
    if (field.member == &Measures::nmi && !has_truth) break;
    add_measure_column(columns, field);
    if (field.member != &Measures::modularity) continue;
    columns.real("modularity_median", [](const Row& row) { return median(row.modularities); })
        .real("modularity_spread", [](const Row& row) {
          return largest(row.modularities) - smallest(row.modularities);
        });
  }
  return columns.real("nmi_with_best", with_winner(&Agreement::nmi))
      .real("ari_with_best", with_winner(&Agreement::ari))
      .text("note", [](const Row& row) { return row.best.note; })
      .table();
}

}  // namespace spinodal::bench
