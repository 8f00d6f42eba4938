#include "frontend/job.hpp"

#include <format>
#include "tasks/team.hpp"

#include "frontend/command.hpp"
#include "frontend/options/option_groups.hpp"
#include "frontend/results/input_summary.hpp"
#include "frontend/results/warnings.hpp"

namespace spinodal {
namespace {

/// Raised when a key of the summary changes its meaning or goes away.
constexpr int summary_format_version = 1;

}  // namespace

const Network& Job::read_network(GraphSource& source) {
  const Stopwatch reading;
  if (given("truth-column") && !given("truth")) source.input.attributes = KeptAttributes::nodes;
  if (given("report")) source.input.attributes = KeptAttributes::nodes;
  if (needs_.attributes) source.input.attributes = KeptAttributes::all;
  network_ = context_.network
                 ? context_.network(source.input)
                 : std::make_shared<Network>(spinodal::read_network(source.path, source.input));
  read_seconds_ += reading.seconds();
  options_.check_against(network_->graph);
  if (needs_.check_names) needs_.check_names(network_->names);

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
      .set("nodes", graph != nullptr ? Json(graph->node_count()) : Json())
      .set("edges", graph != nullptr ? Json(graph->edge_count()) : Json())
      .set("input", network_ ? input_summary(*network_) : Json())
      .set("input.notes", notes_)
      .set("warnings", warnings_)
      .set("seconds.read", read_seconds_)
      .set("seconds.solve", stopwatch_.seconds() - read_seconds_);
  outcome.summary = std::move(summary.merge(preface_).merge(outcome.summary));

  std::string text = network_ ? input_text(*network_) : "";
  for (const std::string& note : notes_) text += "note: " + note + "\n";
  outcome.text = text + preface_text_ + outcome.text;
  for (const std::string& warning : warnings_) outcome.text += "warning: " + warning + "\n";
  return outcome;
}

}  // namespace spinodal
