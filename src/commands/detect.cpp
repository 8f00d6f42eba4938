#include <format>

#include "commands/commands.hpp"
#include "frontend/label_files.hpp"
#include "frontend/options/option_groups.hpp"
#include "frontend/results/method_results.hpp"
#include "frontend/results/report.hpp"
#include "frontend/results/results.hpp"
#include "frontend/results/scale_results.hpp"
#include "frontend/words.hpp"

namespace spinodal {
namespace {

struct DetectSettings {
  GraphSource graph;
  SolveOptions solve;
  ConstraintSettings constraints;
  std::string truth_file;
};

void declare_detect(OptionSet& options, DetectSettings& settings) {
  add_graph_options(options, settings.graph);
  add_model_options(options, settings.solve.model);
  add_constraint_options(options, settings.constraints);
  add_search_options(options, settings.solve);
  add_budget_options(options, settings.solve.budget);
  options.output_table("trace", "Write the best energy against time").without_names();
  add_truth_option(options, settings.truth_file);
  add_report_option(options);
}

std::string search_text(const Solution& solution) {
  return std::format("{} {:.3f} s, work {}\n",
                     solution.stopped_by == StopReason::interrupt
                         ? "interrupted: this is the best partition found in"
                         : "solved in",
                     solution.seconds, solution.work);
}

/// Leaves the chosen resolution in the options.
Solution solve_and_report_scale(Job& job, const Graph& graph, SolveOptions& options) {
  AutoSolution solution = solve_auto(graph, options);
  options.model.resolution = solution.scale.resolution;
  report_scale(job, graph, solution);
  return std::move(static_cast<Solution&>(solution));
}

Outcome run_detect(DetectSettings& settings, Job& job) {
  const Network& network = job.read_network(settings.graph);
  const Partition truth = read_truth(job, network, settings.truth_file);
  const LabelledConstraints pinned = read_constraints(job, network, settings.constraints);
  SolveOptions& options = settings.solve;
  options.constraints = pinned.constraints;
  options.run = job.start_search();
  Solution solution = job.chooses_resolution() ? solve_and_report_scale(job, network.graph, options)
                                               : solve(network.graph, options);
  const Scores scores = score(network.graph, solution.partition, options.model);

  Outcome outcome;
  outcome.table = node_table(network, {{"community", community_cells(solution.partition, pinned)}});
  outcome.extra_tables["trace"] = options.method == Method::cross_entropy
                                      ? learning_table(solution)
                                      : trace_table(solution.trace);
  outcome.summary.set("model", model_name(network.graph, options.model))
      .merge(scores_summary(scores))
      .set("work", solution.work)
      .set("stopped_by", stop_name(solution.stopped_by))
      .set("seconds.solve", solution.seconds);
  outcome.text = scores_text(scores, options.model) + "\n";
  if (!truth.empty()) {
    const Agreement match = agreement(solution.partition, truth);
    outcome.summary.set("agreement", agreement_summary(match));
    outcome.text += std::format("against {}: {}\n", job.truth_name(), agreement_text(match));
  }
  if (options.method == Method::temper) {
    outcome.summary.set("ladder", ladder_summary(solution.ladder));
    outcome.text += ladder_text(solution.ladder);
  }
  if (options.method == Method::cross_entropy) {
    outcome.summary.set("learning", learning_summary(solution.rounds));
  }
  outcome.text += search_text(solution);
  outcome.subject.labels = community_names(solution.partition, pinned);
  outcome.subject.partition = std::move(solution.partition);
  return outcome;
}

}  // namespace

Command detect_command() {
  return {{.name = "detect",
           .purpose = "Find the communities of a graph",
           .output = MainOutput::nodes,
           .examples = {{"A row a node, on standard output", "data/karate.edges"},
                        {"At the resolution that the graph supports",
                         "data/lesmis.csv --resolution auto"},
                        {"Smaller communities, as a graph for Gephi or Cytoscape",
                         "data/lesmis.csv --resolution 2 -o lesmis.graphml"},
                        {"Two groups, checked against the known ones",
                         "data/karate.edges --communities 2 --truth data/karate.labels"},
                        {"Search for two seconds, and keep the details",
                         "data/lesmis.csv --time-limit 2 --summary run.json"}},
           .spreads_over_ranks = true},
          declare_detect,
          run_detect};
}

}  // namespace spinodal
