#include <algorithm>
#include <format>

#include "commands/commands.hpp"
#include "frontend/label_files.hpp"
#include "frontend/options/option_groups.hpp"
#include "frontend/results/layer_results.hpp"
#include "frontend/results/method_results.hpp"
#include "frontend/results/report.hpp"
#include "frontend/results/results.hpp"
#include "frontend/results/scale_results.hpp"
#include "frontend/results/update_results.hpp"
#include "frontend/words.hpp"
#include "spinodal/update.hpp"

namespace spinodal {
namespace {

struct DetectSettings {
  GraphSource graph;
  SolveOptions solve;
  ConstraintSettings constraints;
  std::string old_file;
  std::string truth_file;
};

void add_update_options(OptionSet& options, std::string& old_file) {
  const auto has_no_constraint = [&options] {
    return std::ranges::none_of(options.all(), [&](const Option& option) {
      return option.group == options.find("pin")->group && !option.given.empty();
    });
  };
  options.group("Update");
  options.input_file("update", old_file, "An earlier result; keep its labels, and move few nodes")
      .only_if(has_no_constraint, "without constraints and --initial");
  options.output_table("write-moves", "Write the nodes whose label changed")
      .only_if([&old_file] { return !old_file.empty(); }, "with --update");
}

void declare_detect(OptionSet& options, DetectSettings& settings) {
  add_graph_options(options, settings.graph);
  add_layer_options(options, settings.graph, settings.solve.model);
  add_model_options(options, settings.solve.model);
  add_constraint_options(options, settings.constraints);
  add_update_options(options, settings.old_file);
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

/// `old` is empty unless it is to be updated.
Solution search_as_asked(Job& job, const Graph& graph, const Partition& old,
                         SolveOptions& options) {
  settle_coupling(job, graph, options.model);
  options.run = job.start_search();
  if (!old.empty()) {
    settle_resolution(job, graph, options.model);
    return update(graph, old, options);
  }
  return job.chooses_resolution() ? solve_and_report_scale(job, graph, options)
                                  : solve(graph, options);
}

Outcome run_detect(DetectSettings& settings, Job& job) {
  const Network& network = job.read_network(settings.graph);
  const Partition truth = read_truth(job, network, settings.truth_file);
  const LabelledConstraints pinned = read_constraints(job, network, settings.constraints);
  SolveOptions& options = settings.solve;
  options.constraints = pinned.constraints;
  const bool updates = !settings.old_file.empty();
  const NodeLabels old =
      updates ? read_old_partition(job, network, settings.old_file) : NodeLabels();
  Solution solution = search_as_asked(job, network.graph, old.labels, options);
  const Scores scores = score(network.graph, solution.partition, options.model);

  Outcome outcome;
  NamedPartition found =
      updates ? name_update(old, solution.partition)
              : NamedPartition{solution.partition, community_names(solution.partition, pinned)};
  outcome.table = node_table(
      network,
      {{"community", updates ? found.cells() : label_cells(found.partition, found.names)}});
  outcome.extra_tables["trace"] = options.method == Method::cross_entropy
                                      ? learning_table(solution)
                                      : trace_table(solution.trace);
  outcome.summary.set("model", model_name(network.graph, options.model))
      .merge(scores_summary(scores))
      .set("work", solution.work)
      .set("stopped_by", stop_name(solution.stopped_by))
      .set("seconds.solve", solution.seconds);
  outcome.text = scores_text(scores, options.model) + "\n";
  if (updates) report_update(network, old, found, outcome);
  report_layers(job, network, found.partition, found.names, outcome);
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
  outcome.subject.labels = std::move(found.names);
  outcome.subject.partition = std::move(found.partition);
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
                        {"Communities that change from week to week",
                         "data/office.tsv --slices date --window 1w"},
                        {"Search for two seconds, and keep the details",
                         "data/lesmis.csv --time-limit 2 --summary run.json"}},
           .spreads_over_ranks = true},
          declare_detect,
          run_detect};
}

}  // namespace spinodal
