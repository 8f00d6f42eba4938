#include "bench/summary.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <ranges>
#include <set>

#include "bench/columns.hpp"

namespace spinodal::bench {
namespace {

using Finished = std::vector<const RunRecord*>;

template <class Row, class Cell>
std::vector<double> gather(const std::vector<const Row*>& rows, Cell cell) {
  std::vector<double> values;
  values.reserve(rows.size());
  for (const Row* row : rows) values.push_back(std::invoke(cell, *row));
  return values;
}

std::vector<double> times_to_reach(const Finished& runs, double target) {
  if (std::isnan(target)) return {};
  return gather(runs, [&](const RunRecord& run) {
    for (const auto& [seconds, modularity] : run.trace) {
      if (modularity >= target) return seconds;
    }
    return std::numeric_limits<double>::infinity();
  });
}

double finite_count(const std::vector<double>& values) {
  return static_cast<double>(
      std::ranges::count_if(values, [](double value) { return std::isfinite(value); }));
}

void summarize_runs(const Finished& runs, double best_known, GraphSummary& summary) {
  summary.runs = runs.size();
  if (runs.empty()) return;
  summary.status = name_of(TrialStatus::ok);
  for (const RunRecord* run : runs) summary.samples.push_back(run->measures);
  summary.measures = combine(summary.samples, median);
  const auto modularities =
      gather(runs, [](const RunRecord& run) { return run.measures.modularity; });
  summary.modularity_best = largest(modularities);
  summary.modularity_worst = smallest(modularities);
  const std::vector<double> times = times_to_reach(runs, best_known - modularity_tolerance);
  if (times.empty()) return;
  summary.best_known_share = finite_count(times) / static_cast<double>(times.size());
  summary.seconds_to_best_known = median(times);
}

void relate_to_baseline(const Finished& runs, const Measures& baseline, bool is_baseline,
                        GraphSummary& summary) {
  constexpr double rounding = 1e-12;
  summary.modularity_gain = summary.measures.modularity - baseline.modularity;
  if (std::abs(summary.modularity_gain) < rounding) summary.modularity_gain = 0;
  summary.modularity_ratio = summary.measures.modularity / baseline.modularity;
  summary.seconds_ratio = summary.measures.seconds / baseline.seconds;
  summary.seconds_to_baseline =
      is_baseline ? baseline.seconds : median(times_to_reach(runs, baseline.modularity - rounding));
  summary.time_to_baseline_ratio = summary.seconds_to_baseline / baseline.seconds;
}

GraphSummary pool_of(const std::vector<const GraphSummary*>& replicates, std::size_t first_graph) {
  GraphSummary pool{first_graph, replicates.front()->method, replicates.front()->status};
  std::vector<Measures> medians;
  for (const GraphSummary* each : replicates) {
    if (each->runs == 0) continue;
    pool.status = each->status;
    pool.runs += each->runs;
    pool.samples.push_back(combine(each->samples, arithmetic_mean));
    medians.push_back(each->measures);
  }
  pool.measures = combine(medians, median);
  pool.modularity_best = largest(gather(replicates, &GraphSummary::modularity_best));
  pool.modularity_worst = smallest(gather(replicates, &GraphSummary::modularity_worst));
  for (const auto member : {&GraphSummary::modularity_gain, &GraphSummary::modularity_ratio,
                            &GraphSummary::seconds_ratio, &GraphSummary::seconds_to_baseline,
                            &GraphSummary::time_to_baseline_ratio}) {
    pool.*member = median(gather(replicates, member));
  }
  return pool;
}

/// Calls visit(key, setting, whether it is a graph's) for all but the graphs' seeds.
template <class Visit>
void for_each_setting(const Plan& plan, Visit visit) {
  for (const PlanGraph& graph : plan.graphs) {
    for (const auto& [key, setting] : graph.settings) {
      if (key != "seed") visit(key, setting, true);
    }
  }
  for (const PlanMethod& method : plan.methods) {
    for (const auto& [key, setting] : method.settings) visit(key, setting, false);
  }
}

/// What a method was asked for need not be what was measured, as with `resolution`.
std::string setting_column(std::string key) {
  std::ranges::replace(key, '-', '_');
  return find_measure(key) != nullptr ? "planned_" + key : key;
}

/// A column for each option in the plan, unless the table has it already, as it has `nodes`.
template <class Row, class Pair>
void add_setting_columns(Columns<Row>& columns, const Plan& plan, Pair graph_and_method) {
  std::set<std::string> keys;
  for_each_setting(plan, [&](const std::string& key, const Setting&, bool) { keys.insert(key); });
  std::erase_if(keys, [&](const std::string& key) {
    return std::ranges::contains(columns.table().columns(), setting_column(key),
                                 &Table::Column::name);
  });
  for (const std::string& key : keys) {
    columns.text(setting_column(key), [&](const Row& row) {
      const auto [graph, method] = graph_and_method(row);
      return plan.setting_text(graph, method, key);
    });
  }
}

std::int64_t seed_cell(std::optional<std::uint64_t> seed) {
  return seed ? static_cast<std::int64_t>(*seed) : Table::undefined_integer;
}

void add_estimate_columns(Table& table, const std::vector<GraphSummary>& rows,
                          const MeasureField& field) {
  std::vector<Estimate> estimates;
  estimates.reserve(rows.size());
  for (const GraphSummary& row : rows)
    estimates.push_back(estimate_mean(measure_values(row.samples, field)));
  for (const auto& [suffix, member] :
       {std::pair("_mean", &Estimate::mean), std::pair("_sd", &Estimate::deviation),
        std::pair("_low", &Estimate::low), std::pair("_high", &Estimate::high)}) {
    table.add(std::string(field.name) + suffix,
              Table::Reals(std::from_range, estimates | std::views::transform(member)));
  }
}

}  // namespace

std::vector<GraphSummary> summarize(const Plan& plan, const std::vector<RunRecord>& records) {
  std::vector<GraphSummary> summaries;
  std::vector<Finished> finished;
  for (const RunRecord& record : records) {
    const std::size_t graph = plan.graph_of(record.run);
    const std::size_t method = plan.method_of(record.run);
    if (summaries.empty() || summaries.back().graph != graph || summaries.back().method != method) {
      summaries.push_back({graph, method, record.status});
      finished.emplace_back();
    }
    if (record.status == name_of(TrialStatus::ok)) finished.back().push_back(&record);
  }
  std::vector<Measures> baselines(plan.graphs.size());
  for (std::size_t row = 0; row < summaries.size(); ++row) {
    GraphSummary& summary = summaries[row];
    summarize_runs(finished[row], plan.graphs[summary.graph].best_known, summary);
    if (plan.methods[summary.method].name == plan.baseline) {
      baselines[summary.graph] = summary.measures;
    }
  }
  for (std::size_t row = 0; row < summaries.size(); ++row) {
    GraphSummary& summary = summaries[row];
    const bool is_baseline = plan.methods[summary.method].name == plan.baseline;
    relate_to_baseline(finished[row], baselines[summary.graph], is_baseline, summary);
  }
  return summaries;
}

std::vector<GraphSummary> pool_replicates(const Plan& plan,
                                          const std::vector<GraphSummary>& summaries) {
  std::map<std::pair<std::size_t, std::size_t>, std::vector<const GraphSummary*>> groups;
  for (const GraphSummary& each : summaries)
    groups[{each.graph - plan.graphs[each.graph].replicate, each.method}].push_back(&each);
  std::vector<GraphSummary> pooled;
  for (const auto& [key, replicates] : groups) {
    const bool is_single = plan.graphs[key.first].replicates == 1;
    pooled.push_back(is_single ? *replicates.front() : pool_of(replicates, key.first));
  }
  return pooled;
}

std::vector<VariedOption> varied_options(const Plan& plan) {
  std::map<std::pair<std::string, bool>, std::set<std::string>> values;
  for_each_setting(plan, [&](const std::string& key, const Setting& setting, bool of_graph) {
    if (setting.swept) values[{key, of_graph}].insert(setting.text);
  });
  std::vector<VariedOption> varied;
  for (const auto& [option, texts] : values) {
    if (texts.size() > 1)
      varied.push_back({option.first, setting_column(option.first), option.second});
  }
  return varied;
}

Table runs_table(const Plan& plan, const std::vector<RunRecord>& records) {
  using Row = RunRecord;
  Columns columns(records);
  columns.text("graph", [&](const Row& row) { return plan.graphs[plan.graph_of(row.run)].name; })
      .text("method", [&](const Row& row) { return plan.methods[plan.method_of(row.run)].name; })
      .integer("solver_seed", [&](const Row& row) { return plan.seed_of(row.run); })
      .text("status", &Row::status)
      .integer("nodes", &Row::nodes)
      .integer("edges", &Row::edges);
  for (const MeasureField& field : measure_fields) add_measure_column(columns, field);
  columns.integer("graph_seed", [&](const Row& row) {
    return seed_cell(graph_seed(plan.graphs[plan.graph_of(row.run)]));
  });
  add_setting_columns(columns, plan, [&](const Row& row) {
    return std::pair(plan.graph_of(row.run), plan.method_of(row.run));
  });
  return columns.text("note", &Row::note)
      .text("version", [](const Row& row) { return row.platform.version; })
      .text("igraph_version", [](const Row& row) { return row.platform.igraph_version; })
      .text("compiler", [](const Row& row) { return row.platform.compiler; })
      .text("system", [](const Row& row) { return row.platform.system; })
      .text("cpu", [](const Row& row) { return row.platform.cpu; })
      .integer("cores", [](const Row& row) { return row.platform.cores; })
      .real("memory_gb", [](const Row& row) { return row.platform.memory_gb; })
      .table();
}

Table summary_table(const Plan& plan, const std::vector<GraphSummary>& pooled) {
  using Row = GraphSummary;
  const auto is_pool = [&](const Row& row) { return plan.graphs[row.graph].replicates > 1; };
  Columns columns(pooled);
  columns.text("graph", [&](const Row& row) { return plan.graphs[row.graph].name; })
      .text("method", [&](const Row& row) { return plan.methods[row.method].name; })
      .text("status", &Row::status)
      .integer("runs", &Row::runs);
  for (const MeasureField& field : measure_fields) {
    add_measure_column(columns, {field.name, field.member});
  }
  columns.real("modularity_best", &Row::modularity_best)
      .real("modularity_worst", &Row::modularity_worst)
      .real("best_known", [&](const Row& row) { return plan.graphs[row.graph].best_known; })
      .real("best_known_share", &Row::best_known_share)
      .real("seconds_to_best_known", &Row::seconds_to_best_known)
      .real("modularity_gain", &Row::modularity_gain)
      .real("modularity_ratio", &Row::modularity_ratio)
      .real("seconds_ratio", &Row::seconds_ratio)
      .real("seconds_to_baseline", &Row::seconds_to_baseline)
      .real("time_to_baseline_ratio", &Row::time_to_baseline_ratio)
      .integer("graph_seed", [&](const Row& row) {
        return seed_cell(is_pool(row) ? std::nullopt : graph_seed(plan.graphs[row.graph]));
      });
  add_setting_columns(columns, plan,
                      [](const Row& row) { return std::pair(row.graph, row.method); });
  Table table =
      columns.integer("samples", [](const Row& row) { return row.samples.size(); })
          .text("spread_over", [&](const Row& row) { return is_pool(row) ? "graphs" : "seeds"; })
          .table();
  for (const MeasureField& field : measure_fields) add_estimate_columns(table, pooled, field);
  return table;
}

std::vector<SampledResult> sampled_results(const Plan& plan,
                                           const std::vector<GraphSummary>& pooled) {
  std::vector<SampledResult> results;
  results.reserve(pooled.size());
  for (const GraphSummary& row : pooled) {
    const PlanGraph& graph = plan.graphs[row.graph];
    const bool is_pool = graph.replicates > 1;
    results.push_back({graph.name, plan.methods[row.method].name, row.status, row.samples,
                       is_pool ? graph.replicates : plan.seeds.size(), is_pool});
  }
  return results;
}

Table methods_table(const Plan& plan, const std::vector<GraphSummary>& summaries) {
  using Row = std::pair<std::string, std::vector<const GraphSummary*>>;
  std::vector<Row> rows;
  rows.reserve(plan.methods.size());
  for (const PlanMethod& method : plan.methods) rows.push_back({method.name, {}});
  for (const GraphSummary& summary : summaries) {
    if (summary.runs > 0) rows[summary.method].second.push_back(&summary);
  }
  const auto mean_of = [](auto cell) {
    return [=](const Row& row) { return geometric_mean(gather(row.second, cell)); };
  };
  // Modularity can be 0 or less, which a geometric mean would pass over.
  const auto average_of = [](auto cell) {
    return [=](const Row& row) { return arithmetic_mean(gather(row.second, cell)); };
  };
  const auto count_of = [](auto cell) {
    return [=](const Row& row) { return finite_count(gather(row.second, cell)); };
  };
  const auto gain_if_any = [](const GraphSummary& summary) {
    return summary.modularity_gain > 0 ? summary.modularity_gain : undefined;
  };
  Columns columns(rows);
  columns.text("method", &Row::first)
      .integer("graphs", [](const Row& row) { return row.second.size(); })
      .real("modularity",
            average_of([](const GraphSummary& each) { return each.measures.modularity; }))
      .real("seconds", mean_of([](const GraphSummary& each) { return each.measures.seconds; }));
  if (std::ranges::any_of(plan.graphs,
                          [](const auto& each) { return !std::isnan(each.best_known); })) {
    columns.integer("reached_best_known", count_of(&GraphSummary::seconds_to_best_known));
  }
  if (plan.baseline.empty()) return columns.table();
  return columns.integer("compared", count_of(&GraphSummary::modularity_gain))
      .integer("reached_baseline", count_of(&GraphSummary::seconds_to_baseline))
      .integer("above_baseline", count_of(gain_if_any))
      .real("modularity_ratio", average_of(&GraphSummary::modularity_ratio))
      .real("seconds_ratio", mean_of(&GraphSummary::seconds_ratio))
      .real("time_to_baseline_ratio", mean_of(&GraphSummary::time_to_baseline_ratio))
      .table();
}

}  // namespace spinodal::bench
