#include <filesystem>
#include <format>
#include <stdexcept>

#include "bench/store.hpp"
#include "bench/summary.hpp"
#include "commands/commands.hpp"
#include "frontend/experiments.hpp"
#include "frontend/folder_files.hpp"
#include "frontend/options/plan_options.hpp"
#include "frontend/results/report.hpp"
#include "frontend/words.hpp"
#include "spinodal/errors.hpp"
#include "spinodal/output.hpp"

namespace spinodal {
namespace {

struct BenchSettings {
  std::string plan_file;
  std::string graph_folder;
  bench::BenchOptions bench;
};

void declare_bench(OptionSet& options, BenchSettings& settings) {
  options.input_file("plan", settings.plan_file, "A TOML file of graphs, methods and seeds")
      .positional()
      .required();
  options.text("graphs", "DIR", settings.graph_folder,
               "Where the plan's graphs are, if not beside it");
  options.number("jobs", "N", settings.bench.jobs, {1, 1024}, "Runs at a time, sharing the threads")
      .alias("j");
  options.group("Output");
  options
      .text("output", "DIR", settings.bench.folder,
            "For runs.tsv, summary.tsv and methods.tsv; the same command resumes there")
      .alias("o");
  options.add_check([&settings](const OptionSet& all) {
    if (settings.bench.folder.empty()) return;
    for (const char* name : bench::RunStore::file_names) {
      refuse_replacing(std::filesystem::path(settings.bench.folder) / name, "--output", all);
    }
  });
  add_report_option(options);
}

std::string bench_text(const bench::Plan& plan, const bench::BenchResult& result) {
  std::map<std::string, std::vector<const bench::RunRecord*>> failures;
  for (const bench::RunRecord& record : result.records) {
    if (record.status != name_of(TrialStatus::ok)) failures[record.status].push_back(&record);
  }
  std::string text =
      std::format("{} of {} done", result.records.size(), counted(plan.run_count(), "run"));
  text += result.resumed > 0 ? std::format(", {} of them earlier\n", result.resumed) : "\n";
  const auto is_older = [today = bench::this_platform()](const bench::RunRecord& record) {
    return record.platform.version != today.version ||
           record.platform.igraph_version != today.igraph_version;
  };
  if (const auto older = std::ranges::count_if(result.records, is_older); older > 0) {
    text +=
        std::format("{} by other versions of Spinodal or igraph, which runs.tsv names\n", older);
  }
  for (const auto& [status, records] : failures) {
    const bench::RunRecord& first = *records.front();
    text += std::format("{} {}, such as {} on {}: {}\n", records.size(), status,
                        plan.methods[plan.method_of(first.run)].name,
                        plan.graphs[plan.graph_of(first.run)].name, first.note);
  }
  return text;
}

Outcome run_bench(BenchSettings& settings, Job& job) {
  std::error_code ignored;
  if (!settings.graph_folder.empty() &&
      !std::filesystem::is_directory(settings.graph_folder, ignored)) {
    throw InputError(settings.graph_folder, 0, "is not a folder");
  }
  const bench::Experiment experiment = read_experiment(settings.plan_file, settings.graph_folder);
  const bench::Plan& plan = experiment.plan;
  settings.bench.run = job.start_search();
  const bench::BenchResult result = bench::run_experiment(experiment, settings.bench);
  const std::vector<bench::GraphSummary> summaries = bench::summarize(plan, result.records);

  Outcome outcome{.text = bench_text(plan, result),
                  .extra_tables = {{"runs", bench::runs_table(plan, result.records)},
                                   {"summary", bench::summary_table(plan, summaries)},
                                   {"methods", bench::methods_table(plan, summaries)}}};
  outcome.summary.set("runs.planned", plan.run_count())
      .set("runs.done", result.records.size())
      .set("runs.resumed", result.resumed)
      .set("baseline", plan.baseline.empty() ? Json() : Json(plan.baseline))
      .set("methods", rows_summary(outcome.extra_tables["methods"]));
  outcome.subject.rows = outcome.extra_tables["summary"];
  if (settings.bench.folder.empty()) {
    outcome.table = outcome.extra_tables["runs"];
  } else if (job.leads()) {
    // The tables join the runs that the folder has been collecting.
    for (const auto& [name, table] : outcome.extra_tables) {
      OutputFile file(std::filesystem::path(settings.bench.folder) / (name + ".tsv"));
      write_table(table, TableStyle::tsv, file);
      file.commit();
    }
    outcome.text +=
        std::format("runs.tsv, summary.tsv and methods.tsv are in {}\n", settings.bench.folder);
  }
  if (result.starved > 0) {
    throw std::runtime_error(std::format("out of memory or processes in {} of {}", result.starved,
                                         counted(plan.run_count(), "run")));
  }
  return outcome;
}

}  // namespace

Command bench_command() {
  return {
      {.name = "bench",
       .purpose = "Run a whole experiment from a plan",
       .examples = {{"Every method on the sample graphs", "tools/plans/samples.toml -o samples"},
                    {"Accuracy against LFR mixing, two runs at a time",
                     "tools/plans/lfr-mixing.toml --jobs 2 -o lfr"},
                    {"A folder of edge lists", "tools/plans/folder.toml --graphs data -o mine"}},
       .takes_seed = false,
       .spreads_over_ranks = true},
      declare_bench,
      run_bench};
}

}  // namespace spinodal
