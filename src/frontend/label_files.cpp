#include "frontend/label_files.hpp"

#include <format>
#include <unordered_set>

#include "frontend/results/results.hpp"
#include "frontend/words.hpp"
#include "io/stream/text.hpp"
#include "spinodal/errors.hpp"
#include "spinodal/layers.hpp"

namespace spinodal {
namespace {

std::size_t unlabelled_count(const NodeLabels& file) {
  return static_cast<std::size_t>(std::ranges::count(file.labels, no_label));
}

std::string unknown_nodes(const NodeLabels& file) {
  return std::format("{} that the graph lacks, such as '{}'", counted(file.unknown.size(), "node"),
                     file.unknown.front());
}

void check_labels_some(const NodeLabels& file, const Network& network, const std::string& path) {
  if (unlabelled_count(file) == network.graph.node_count()) {
    throw InputError(path, 0,
                     "labels no node of the graph" +
                         (file.unknown.empty() ? "" : "; it has " + unknown_nodes(file)));
  }
}

/// R writes NA for a missing value, but it is also a continent and a country.
void note_missing_marks(Job& job, const NodeLabels& file, const std::string& source) {
  const auto mark = std::ranges::find_if(file.texts, io::is_missing_number);
  if (mark == file.texts.end()) return;
  job.note(std::format("{}: '{}' counts as a group; leave the cell empty where a value is missing",
                       source, *mark));
}

NodeLabels read_some_labels(Job& job, const Network& network, const std::string& path,
                            const LabelOptions& options = {}) {
  NodeLabels file = job.read_labels(path, options);
  check_labels_some(file, network, path);
  if (!file.unknown.empty()) job.note(std::format("{}: ignored {}", path, unknown_nodes(file)));
  note_missing_marks(job, file, path);
  return file;
}

}  // namespace

NodeLabels read_partition(Job& job, const Network& network, const std::string& path) {
  NodeLabels file = read_some_labels(job, network, path);
  const auto gap = std::ranges::find(file.labels, no_label);
  if (gap == file.labels.end()) return file;
  const std::size_t others = unlabelled_count(file) - 1;
  const auto node = static_cast<NodeId>(gap - file.labels.begin());
  const Layers* layers = network.graph.layers();
  throw InputError(
      path, 0,
      std::format("has no community for node '{}'{}{}", network.names[node],
                  layers == nullptr
                      ? ""
                      : std::format(" in layer '{}'", network.layer_names[layers->layer_of(node)]),
                  others == 0 ? "" : " and " + counted(others, "other")));
}

NodeLabels read_old_partition(Job& job, const Network& network, const std::string& path) {
  NodeLabels file = job.read_labels(path);
  check_labels_some(file, network, path);
  return file;
}

void add_truth_column_option(OptionSet& options) {
  options.group(options.find("truth")->group);
  options.text("truth-column", "NAME",
               "The column of --truth that holds the groups; without --truth, a node attribute of "
               "the graph");
}

NodeLabels read_named_truth(Job& job, const Network& network, const std::string& path) {
  const std::string column = job.truth_column();
  if (path.empty() && column.empty()) return {};
  NodeLabels truth = path.empty()
                         ? attribute_labels(network, column)
                         : read_some_labels(job, network, path,
                                            {.column = column, .column_option = "--truth-column"});
  if (path.empty()) note_missing_marks(job, truth, job.truth_name());
  const std::size_t lacking = unlabelled_count(truth);
  const std::size_t shared = truth.labels.size() - lacking;
  if (lacking > 0) {
    job.note(std::format("{} lacks {}; agreement compares the {}", job.truth_name(),
                         counted(lacking, "node"), counted(shared, "shared node")));
  }
  if (shared > 2 && truth.texts.size() == shared) {
    job.warn(
        std::format("{} gives each node a label of its own, as a column of ids does, so agreement "
                    "with it means nothing; name the groups with --truth-column",
                    job.truth_name()));
  }
  job.keep_truth(truth);
  return truth;
}

Partition read_truth(Job& job, const Network& network, const std::string& path) {
  return read_named_truth(job, network, path).labels;
}

LabelledConstraints read_constraints(Job& job, const Network& network,
                                     const ConstraintSettings& settings) {
  LabelledConstraints result{settings.limits, {}};
  if (!settings.pin_file.empty()) {
    NodeLabels pins = read_some_labels(job, network, settings.pin_file);
    // A mistyped name would lose its pin unseen.
    if (!pins.unknown.empty()) {
      throw InputError(settings.pin_file, 0, "pins " + unknown_nodes(pins));
    }
    result.constraints.pins = std::move(pins.labels);
    result.pin_labels = std::move(pins.texts);
  }
  if (!settings.initial_file.empty()) {
    NodeLabels start = read_some_labels(job, network, settings.initial_file);
    if (const std::size_t lacking = unlabelled_count(start); lacking > 0) {
      job.note(std::format("{} lacks {}; each starts alone", settings.initial_file,
                           counted(lacking, "node")));
    }
    result.constraints.initial = std::move(start.labels);
  }
  return result;
}

std::vector<std::string> community_names(const Partition& partition,
                                         const LabelledConstraints& pinned) {
  if (pinned.pin_labels.empty()) return {};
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
  return names;
}

Table::Cells community_cells(const Partition& partition, const LabelledConstraints& pinned) {
  return label_cells(partition, community_names(partition, pinned));
}

}  // namespace spinodal
