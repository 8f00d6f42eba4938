#include <filesystem>
#include <format>
#include <fstream>
#include <stdexcept>

#include "bench/paired.hpp"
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
#include "text/join.hpp"

namespace spinodal {
namespace {

struct BenchSettings {
  std::string plan_file;
  std::string graph_folder;
  bench::BenchOptions bench;
  std::vector<std::string> table_scores;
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
            "For the runs and their tables; the same command resumes there")
      .alias("o");
  options.add_check([&settings](const OptionSet& all) {
    if (settings.bench.folder.empty()) return;
    std::error_code ignored;
    if (names_document(settings.bench.folder) &&
        !std::filesystem::is_directory(settings.bench.folder, ignored)) {
      throw UsageError("--output names a folder here; for a table, give --write-table " +
                       settings.bench.folder);
    }
    for (const char* name : bench::RunStore::file_names) {
      refuse_replacing(std::filesystem::path(settings.bench.folder) / name, "--output", all);
    }
  });
  add_rounded_table_options(options, settings.table_scores);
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

/// Each method against the reference over all graphs: in AMI if there is a truth, or else
/// modularity.
std::string paired_text(const bench::Plan& plan, std::vector<bench::PairedResult> results) {
  constexpr std::size_t most_lines = 15;
  const std::size_t reference = bench::reference_method(plan);
  std::erase_if(results, [&](const bench::PairedResult& result) {
    return result.against != reference || result.difference.count < 2;
  });
  const bool has_truth = std::ranges::contains(results, "ami", &bench::PairedResult::score);
  std::erase_if(results, [&](const bench::PairedResult& result) {
    return result.score != (has_truth ? "ami" : "modularity");
  });
  if (results.empty() || results.size() > most_lines) return "";
  std::string text = std::format("{} against {}, graph by graph:\n",
                                 has_truth ? "AMI" : "modularity", plan.methods[reference].name);
  for (const bench::PairedResult& each : results) {
    text += std::format(
        "  {}: won {}, tied {}, lost {}; mean difference {:+.3g} (95% interval {:+.3g} to "
        "{:+.3g})\n",
        plan.methods[each.method].name, each.wins, each.ties, each.losses, each.difference.mean,
        each.difference.low, each.difference.high);
  }
  return text;
}

Json design_summary(const bench::Plan& plan) {
  Json varied = Json::array();
  for (const bench::VariedOption& option : bench::varied_options(plan)) {
    varied.push_back(Json()
                         .set("key", option.key)
                         .set("column", option.column)
                         .set("of", option.of_graph ? "graph" : "method"));
  }
  return Json()
      .set("baseline", plan.baseline.empty() ? Json() : Json(plan.baseline))
      .set("seeds", plan.seeds.size())
      .set("replicates",
           std::ranges::max_element(plan.graphs, {}, &bench::PlanGraph::replicates)->replicates)
      .set("varied", std::move(varied));
}

/// In a folder from a release that wrote no paired.tsv, a file of that name is the user's.
bool is_foreign_paired_file(const std::filesystem::path& path) {
  std::string heading;
  return std::getline(std::ifstream(path), heading) &&
         !heading.starts_with("graph\tmethod\tagainst\t");
}

/// The tables join the runs that the folder has been collecting.
void save_bench_tables(const std::filesystem::path& folder, Job& job, Outcome& outcome) {
  std::vector<std::string> names{"runs.tsv", "summary.tsv", "methods.tsv", "paired.tsv"};
  if (is_foreign_paired_file(folder / names.back())) {
    job.warn(
        std::format("{} is not bench's, and stays as it is; move it to get the paired comparisons",
                    (folder / names.back()).string()));
    names.pop_back();
  }
  for (const std::filesystem::path name : names) {
    OutputFile file(folder / name);
    write_table(outcome.extra_tables.at(name.stem()), TableStyle::tsv, file);
    file.commit();
  }
  outcome.text += std::format("{} has {}\n", folder.string(), joined(names, ", "));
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
  const std::vector<bench::GraphSummary> pooled = bench::pool_replicates(plan, summaries);
  std::vector<bench::PairedResult> paired = bench::compare_in_pairs(plan, summaries);

  Outcome outcome{.text = bench_text(plan, result),
                  .extra_tables = {{"runs", bench::runs_table(plan, result.records)},
                                   {"summary", bench::summary_table(plan, pooled)},
                                   {"methods", bench::methods_table(plan, summaries)},
                                   {"paired", bench::paired_table(plan, paired)}}};
  if (job.given("write-table")) {
    outcome.extra_tables["write-table"] =
        bench::rounded_table(bench::sampled_results(plan, pooled), settings.table_scores);
  }
  std::erase_if(paired, [](const bench::PairedResult& each) { return each.graph.has_value(); });
  outcome.text += paired_text(plan, paired);
  outcome.summary.set("runs.planned", plan.run_count())
      .set("runs.done", result.records.size())
      .set("runs.resumed", result.resumed)
      .merge(design_summary(plan))
      .set("methods", rows_summary(outcome.extra_tables["methods"]))
      .set("paired", rows_summary(bench::paired_table(plan, paired)));
  outcome.subject.rows = outcome.extra_tables["summary"];
  if (settings.bench.folder.empty()) {
    outcome.table = outcome.extra_tables["runs"];
  } else if (job.leads()) {
    save_bench_tables(settings.bench.folder, job, outcome);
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
                     "tools/plans/lfr-mixing.toml --jobs 2 -o lfr --write-table lfr.tex"},
                    {"A folder of edge lists", "tools/plans/folder.toml --graphs data -o mine"}},
       .takes_seed = false,
       .spreads_over_ranks = true},
      declare_bench,
      run_bench};
}

}  // namespace spinodal
