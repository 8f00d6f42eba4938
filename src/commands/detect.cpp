#include <fmt/format.h>

#include <unordered_set>

#include "commands/commands.hpp"
#include "commands/label_files.hpp"
#include "commands/method_results.hpp"
#include "commands/option_groups.hpp"
#include "commands/results.hpp"
#include "commands/words.hpp"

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
  options.output_table("trace", "Write the best energy against time");
  add_truth_option(options, settings.truth_file);
}

/// Pinned communities take the user's labels. The others are numbered in order, passing over any
/// number that the user took.
Table::Cells pinned_community_cells(const Partition& partition, const LabelledConstraints& pinned) {
  std::vector<std::string> names(std::ranges::max(partition) + std::size_t{1});
  const Partition& pins = pinned.constraints.pins;
  for (std::size_t node = 0; node < pins.size(); ++node) {
    if (pins[node] != no_label) names[partition[node]] = pinned.pin_labels[pins[node]];
  }
  const std::unordered_set<std::string> taken(pinned.pin_labels.begin(), pinned.pin_labels.end());
  std::size_t number = 0;
  for (std::string& name : names) {
    if (!name.empty()) continue;
    do {
      name = std::to_string(number++);
    } while (taken.contains(name));
  }
  return cells(partition, [&](Label label) -> std::string_view { return names[label]; });
}

std::string search_text(const Solution& solution) {
  return fmt::format("{} {:.3f} s, work {}\n",
                     solution.stopped_by == StopReason::interrupt
                         ? "interrupted: this is the best partition found in"
                         : "solved in",
                     solution.seconds, solution.work);
}

Outcome run_detect(DetectSettings& settings, Job& job) {
  const Network& network = job.read_network(settings.graph);
  const Partition truth = read_truth(job, network, settings.truth_file);
  const LabelledConstraints pinned = read_constraints(job, network, settings.constraints);
  SolveOptions& options = settings.solve;
  options.constraints = pinned.constraints;
  options.run = job.start_search();
  const Solution solution = solve(network.graph, options);
  const Scores scores = score(network.graph, solution.partition, options.model);

  Outcome outcome;
  Table::Cells communities = pinned.pin_labels.empty()
                                 ? cells(solution.partition, std::identity())
                                 : pinned_community_cells(solution.partition, pinned);
  outcome.table = node_table(network, {{"community", std::move(communities)}});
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
    outcome.text += fmt::format("against {}: {}\n", settings.truth_file, agreement_text(match));
  }
  if (options.method == Method::temper) {
    outcome.summary.set("ladder", ladder_summary(solution.ladder));
    outcome.text += ladder_text(solution.ladder);
  }
  if (options.method == Method::cross_entropy) {
    outcome.summary.set("learning", learning_summary(solution.rounds));
  }
  outcome.text += search_text(solution);
  return outcome;
}

}  // namespace

Command detect_command() {
  return {{.name = "detect",
           .purpose = "Find the communities of a graph",
           .output = MainOutput::nodes,
           .examples = {{"A row a node, on standard output", "data/karate.edges"},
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
