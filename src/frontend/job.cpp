#include "frontend/job.hpp"

#include <format>
#include "tasks/team.hpp"

#include "frontend/command.hpp"
#include "frontend/options/option_groups.hpp"
#include "frontend/results/input_summary.hpp"
#include "frontend/results/warnings.hpp"
#include "spinodal/layers.hpp"

namespace spinodal {
namespace {

/// Raised when a key of the summary changes its meaning or goes away.
constexpr int summary_format_version = 1;

}  // namespace

void Job::check_layers_fit(const GraphSource& source) const {
  if (!source.takes_layers) {
    throw UsageError(
        "this command does not take layers or slices; detect, score and sample do. To work on "
        "their sum, give it a table of the edges without --layers, --slices and --window");
  }
  if (needs_.attributes) {
    throw UsageError(
        "a graph file cannot hold layers; write the communities to a .tsv or .csv file");
  }
  if (chooses_resolution()) {
    throw UsageError("--resolution auto does not take layers; give a number");
  }
}

const Network& Job::read_network(GraphSource& source) {
  // Before a long read where the options tell, and again for formats that bring their own layers.
  if (source.input.wants_layers()) check_layers_fit(source);
  const Stopwatch reading;
  if (given("truth-column") && !given("truth")) source.input.attributes = KeptAttributes::nodes;
  if (given("report")) source.input.attributes = KeptAttributes::nodes;
  if (needs_.attributes) source.input.attributes = KeptAttributes::all;
  network_ = context_.network
                 ? context_.network(source.input)
                 : std::make_shared<Network>(spinodal::read_network(source.path, source.input));
  read_seconds_ += reading.seconds();
  if (network_->graph.layers() != nullptr) check_layers_fit(source);
  options_.check_against(network_->graph);
  if (needs_.check_names) needs_.check_names(network_->distinct_names());

  // The summary gives options as resolved.
  const InputReport& report = network_->report;
  if (!context_.network) {
    source.input.format = report.format;
    source.input.header = !report.header.empty();
  }
  source.input.directed = network_->graph.kind() == GraphKind::directed;
  source.input.bipartite = network_->graph.kind() == GraphKind::bipartite;
  notes_.append_range(report.notes);
  return *network_;
}

NodeLabels Job::read_labels(const std::string& path, const LabelOptions& options) {
  const Stopwatch reading;
  NodeLabels labels = context_.labels(path, *network_, options);
  read_seconds_ += reading.seconds();
  if (!labels.guessed_column.empty()) {
    note(std::format("{} has several columns; the labels are those in {}", path,
                     labels.guessed_column));
  }
  return labels;
}

std::string Job::truth_name() const {
  return given("truth") ? options_.text_given("truth")
                        : std::format("the attribute '{}'", truth_column());
}

bool Job::chooses_resolution() const {
  return asks_for_auto(options_);
}

bool Job::leads() const {
  return Team(context_.ranks).leads();
}

RunOptions Job::start_search() const {
  RunOptions run = run_;
  if (context_.watch_interrupt) run.interrupt = context_.watch_interrupt();
  run.on_progress = context_.on_progress;
  run.ranks = context_.ranks;
  return run;
}

Outcome Job::complete(std::string_view command, Outcome outcome) {
  if (network_ && warnings_.empty())
    warn(result_warning(*network_, outcome.subject.partition, options_));
  if (!outcome.network) outcome.network = network_;
  outcome.subject.truth = std::move(truth_);
  const Graph* graph = outcome.network ? &outcome.network->graph : nullptr;
  Json summary;
  summary.set("format_version", summary_format_version)
      .set("version", version())
      .set("command", command)
      .set("options", options_.values())
      .set("seed", run_.seed)
      .set("nodes", graph != nullptr ? Json(distinct_node_count(*graph)) : Json())
      .set("edges", graph != nullptr ? Json(graph->edge_count()) : Json())
      .set("input", network_ ? input_summary(*network_) : Json())
      .set("input.notes", notes_)
      .set("warnings", warnings_)
      .set("seconds.read", read_seconds_)
      .set("seconds.solve", stopwatch_.seconds() - read_seconds_);
  if (const Layers* layers = graph != nullptr ? graph->layers() : nullptr) {
    summary.set("copies", layers->copy_count())
        .set("layers", layers->count())
        .set("ordered", layers->ordered());
  }
  outcome.summary = std::move(summary.merge(preface_).merge(outcome.summary));

  std::string text = network_ ? input_text(*network_) : "";
  for (const std::string& note : notes_) text += "note: " + note + "\n";
  outcome.text = text + preface_text_ + outcome.text;
  for (const std::string& warning : warnings_) outcome.text += "warning: " + warning + "\n";
  return outcome;
}

}  // namespace spinodal
