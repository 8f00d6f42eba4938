#include "bench/compare.hpp"

#include <filesystem>
#include <format>

#include "commands/commands.hpp"
#include "frontend/experiments.hpp"
#include "frontend/folder_files.hpp"
#include "frontend/label_files.hpp"
#include "frontend/options/option_groups.hpp"
#include "frontend/results/report.hpp"
#include "frontend/results/results.hpp"
#include "frontend/results/scale_results.hpp"
#include "frontend/words.hpp"
#include "igraph/baselines.hpp"
#include "spinodal/errors.hpp"
#include "spinodal/output.hpp"

namespace spinodal {
namespace {

struct CompareSettings {
  GraphSource graph;
  std::vector<std::string> methods;
  bench::CompareOptions compare;
  ConstraintSettings constraints;
  std::optional<double> equal_time;
  std::string truth_file;
  std::string partition_folder;
  std::vector<std::string> table_scores;
};

std::filesystem::path partition_path(const CompareSettings& settings, const std::string& method) {
  return std::filesystem::path(settings.partition_folder) / (method + ".tsv");
}

std::vector<bench::Detector> chosen_detectors(const std::vector<std::string>& names) {
  if (names.empty()) return all_detectors();
  std::vector<bench::Detector> detectors;
  for (const std::string& name : names) {
    if (std::ranges::count(names, name) > 1) throw UsageError("--methods has " + name + " twice");
    detectors.push_back(find_detector(name));
  }
  return detectors;
}

void declare_compare(OptionSet& options, CompareSettings& settings) {
  bench::TrialOptions& trial = settings.compare.trial;
  std::string names;
  for (const bench::Detector& detector : all_detectors()) names += " " + detector.name;
  add_graph_options(options, settings.graph);
  options.group("Comparison");
  options.list("methods", "A,B,...", settings.methods, "Some of (default: all):" + names);
  options.number("runs", "N", settings.compare.runs, at_least(1), "Of each, with rising seeds");
  options
      .number("equal-time", "SECONDS", settings.equal_time, above(0),
              "For each run, on one thread: our solvers keep searching, and igraph's restart")
      .only_if([&options] { return !options.given("time-limit"); }, "in place of --time-limit");
  options.number("timeout", "SECONDS", trial.timeout, above(0),
                 "Give up on a run of igraph's that has no result by then");
  options.output_table("write-partitions",
                       "Write the best partition of each method, a column each");
  options.text("save-partitions", "DIR", settings.partition_folder,
               "Write them as METHOD.tsv, a file each, for score or --initial");
  options.output_table("trace", "Write the energy against time of each method's best run")
      .without_names();
  add_model_options(options, trial.solve.model);
  add_constraint_options(options, settings.constraints);
  add_budget_options(options, trial.solve.budget);
  add_truth_option(options, settings.truth_file);
  options.add_check([&settings](const OptionSet& all) {
    if (settings.partition_folder.empty()) return;
    for (const bench::Detector& detector : chosen_detectors(settings.methods)) {
      refuse_replacing(partition_path(settings, detector.name), "--save-partitions", all);
    }
  });
  add_rounded_table_options(options, settings.table_scores);
  add_report_option(options);
}

Table partitions_table(const Network& network, const bench::Comparison& comparison,
                       const LabelledConstraints& pinned) {
  std::vector<Table::Column> columns;
  for (const bench::MethodResult& result : comparison.methods) {
    if (result.best.status != TrialStatus::ok) continue;
    columns.push_back({result.method, community_cells(result.best.solution.partition, pinned)});
  }
  return node_table(network, std::move(columns));
}

/// A file for each method, opened before the work so that a bad folder is found early.
std::vector<OutputFile> open_partition_files(const CompareSettings& settings,
                                             const NodeNames& names) {
  std::vector<OutputFile> files;
  if (settings.partition_folder.empty()) return files;
  std::error_code reported_on_opening;
  std::filesystem::create_directories(settings.partition_folder, reported_on_opening);
  for (const bench::Detector& detector : settings.compare.detectors) {
    check_names_survive(names, files.emplace_back(partition_path(settings, detector.name)));
  }
  return files;
}

void save_partitions(const Network& network, const bench::Comparison& comparison,
                     const LabelledConstraints& pinned, std::vector<OutputFile>& files) {
  for (std::size_t method = 0; method < files.size(); ++method) {
    const Trial& best = comparison.methods[method].best;
    if (best.status != TrialStatus::ok) continue;
    write_table(
        node_table(network, {{"community", community_cells(best.solution.partition, pinned)}}),
        TableStyle::tsv, files[method]);
    files[method].commit();
  }
}

Table traces_table(const bench::Comparison& comparison) {
  std::vector<TracePoint> points;
  Table::Texts methods;
  for (const bench::MethodResult& result : comparison.methods) {
    const std::vector<TracePoint>& trace = result.best.solution.trace;
    points.append_range(trace);
    methods.resize(points.size(), result.method);
  }
  return trace_table(points).add("method", std::move(methods));
}

void describe_winner(const Graph& graph, const bench::MethodResult& winner,
                     const bench::CompareOptions& options, Outcome& outcome) {
  const Solution& solution = winner.best.solution;
  const Model& model = options.trial.solve.model;
  const Scores scores = score(graph, solution.partition, model);
  outcome.subject.partition = solution.partition;
  outcome.summary.set("best", winner.method)
      .merge(scores_summary(scores))
      .set("work", solution.work)
      .set("stopped_by", stop_name(solution.stopped_by));
  if (!options.truth.empty()) {
    outcome.summary.set("agreement",
                        agreement_summary(agreement(solution.partition, options.truth)));
  }
  outcome.text +=
      std::format("lowest energy: {}, with {}\n", winner.method, scores_text(scores, model));
}

Outcome run_compare(CompareSettings& settings, Job& job) {
  bench::CompareOptions& options = settings.compare;
  SolveOptions& solve = options.trial.solve;
  options.detectors = chosen_detectors(settings.methods);
  const Network& network = job.read_network(settings.graph);
  options.truth = read_truth(job, network, settings.truth_file);
  const LabelledConstraints pinned = read_constraints(job, network, settings.constraints);
  solve.constraints = pinned.constraints;
  if (settings.equal_time) solve.budget.time_limit = settings.equal_time;
  std::vector<OutputFile> files = open_partition_files(settings, network.names);
  settle_resolution(job, network.graph, solve.model);
  if (job.chooses_resolution()) {
    // Methods without a resolution, such as Infomap, find a scale of their own.
    for (bench::Detector& detector : options.detectors) {
      if (!detector.solver && !takes_resolution(detector.name)) detector.chooses_resolution = true;
    }
  }
  solve.run = job.start_search();
  // igraph's methods use one thread, so more for ours would not be equal time.
  const bool one_thread = settings.equal_time && !job.given("threads");
  if (one_thread) solve.run.threads = 1;
  const bench::Comparison comparison = bench::compare(network.graph, options);
  save_partitions(network, comparison, pinned, files);

  Outcome outcome{.table = bench::comparison_table(comparison)};
  outcome.extra_tables["write-partitions"] = partitions_table(network, comparison, pinned);
  outcome.extra_tables["trace"] = traces_table(comparison);
  if (job.given("write-table")) {
    outcome.extra_tables["write-table"] = bench::rounded_table(
        bench::sampled_results(comparison, options.runs), settings.table_scores);
  }
  outcome.summary.set("model", model_name(network.graph, solve.model))
      .set("igraph_version", igraph_version_text())
      .set("best", Json());
  if (one_thread) outcome.summary.set("options.threads", 1);
  const auto finished = std::ranges::count_if(
      comparison.methods, [](const auto& each) { return each.best.status == TrialStatus::ok; });
  outcome.text = std::format("{} of {} gave a partition (igraph {})\n", finished,
                             counted(comparison.methods.size(), "method"), igraph_version_text());
  if (finished == 0 && !comparison.interrupted) {
    job.warn(
        "no method gave a partition; the table's notes say why, and --methods anneal takes every "
        "graph and model");
  }
  if (comparison.winner) {
    describe_winner(network.graph, comparison.methods[*comparison.winner], options, outcome);
    outcome.subject.labels = community_names(outcome.subject.partition, pinned);
  }
  if (comparison.interrupted) outcome.summary.set("stopped_by", stop_name(StopReason::interrupt));
  outcome.summary.set("methods", rows_summary(outcome.table));
  return outcome;
}

}  // namespace

Command compare_command() {
  return {{.name = "compare",
           .purpose = "Run our methods and igraph's on one graph",
           .examples = {{"Every method, beside the known groups",
                         "data/karate.edges --truth data/karate.labels"},
                        {"The resolution that the graph supports, beside Infomap",
                         "data/lesmis.csv --methods auto,igraph-infomap"},
                        {"Two methods, with the same processor time",
                         "data/lesmis.csv --methods anneal,igraph-leiden --equal-time 0.1"},
                        {"Keep the partitions", "data/karate.edges --write-partitions all.csv"}}},
          declare_compare,
          run_compare};
}

}  // namespace spinodal
