#include "frontend/results/update_results.hpp"

#include <algorithm>
#include <format>
#include <ranges>
#include <set>

#include "frontend/results/results.hpp"
#include "frontend/words.hpp"
#include "graph/labels.hpp"
#include "io/stream/text.hpp"
#include "spinodal/layers.hpp"

namespace spinodal {
namespace {

/// Longer numbers are ids, which leave no room above them in every program's integers.
constexpr std::size_t most_label_digits = 15;

/// Only a text that the number would be written as again.
std::optional<std::int64_t> label_number(const std::string& text) {
  const auto number = text.size() <= most_label_digits ? io::to_count(text) : std::nullopt;
  if (!number || std::to_string(*number) != text) return std::nullopt;
  return static_cast<std::int64_t>(*number);
}

struct NaturalLess {
  bool operator()(std::string_view left, std::string_view right) const {
    return std::is_lt(natural_order(left, right));
  }
};
using LabelSet = std::set<std::string, NaturalLess>;

LabelSet labels_in(const NodeLabels& old) {
  LabelSet labels(std::from_range, old.texts);
  labels.insert_range(old.other_texts);
  return labels;
}

std::vector<std::string> labels_not_in(const LabelSet& labels, const LabelSet& others) {
  std::vector<std::string> rest;
  std::ranges::set_difference(labels, others, std::back_inserter(rest), NaturalLess());
  return rest;
}

Table move_table(const Network& network, std::span<const NodeId> moved, const NodeLabels& old,
                 const NamedPartition& updated) {
  Table table;
  table.add("node", cells(moved, [&](NodeId node) { return network.names[node]; }));
  if (const Layers* layers = network.graph.layers()) {
    table.add("layer", cells(moved, [&](NodeId copy) {
                return network.layer_names[layers->layer_of(copy)];
              }));
  }
  table.add("from", cells(moved, [&](NodeId node) { return old.texts[old.labels[node]]; }))
      .add("to", cells(moved, [&](NodeId node) { return updated.names[updated.partition[node]]; }));
  if (network.graph.kind() == GraphKind::bipartite) {
    table.add("side", cells(moved, [&](NodeId node) { return network.graph.side(node); }));
  }
  return table;
}

}  // namespace

Table::Cells NamedPartition::cells() const {
  std::vector<std::int64_t> numbers;
  for (const std::string& name : names) {
    const std::optional<std::int64_t> number = label_number(name);
    if (!number) return label_cells(partition, names);
    numbers.push_back(*number);
  }
  return spinodal::cells(partition, [&](Label label) { return numbers[label]; });
}

NamedPartition name_update(const NodeLabels& old, const Partition& updated) {
  const LabelSet taken = labels_in(old);
  std::int64_t next = 0;
  for (const std::string& text : taken) next = std::max(next, label_number(text).value_or(-1) + 1);
  NamedPartition named{number_by_size(updated), {}};
  named.names.resize(label_bound(named.partition));
  for (const auto [rank, label] : std::views::zip(named.partition, updated)) {
    if (label < old.texts.size() && named.names[rank].empty()) named.names[rank] = old.texts[label];
  }
  for (std::string& name : named.names) {
    if (!name.empty()) continue;
    do {
      name = std::to_string(next++);
    } while (taken.contains(name));
  }
  return named;
}

void report_update(const Network& network, const NodeLabels& old, const NamedPartition& updated,
                   Outcome& outcome) {
  std::vector<NodeId> moved;
  std::size_t placed = 0;
  LabelSet changed(std::from_range, old.other_texts);
  for (NodeId node = 0; node < old.labels.size(); ++node) {
    const std::string& now = updated.names[updated.partition[node]];
    if (old.labels[node] == no_label) {
      ++placed;
      changed.insert(now);
    } else if (const std::string& before = old.texts[old.labels[node]]; before != now) {
      moved.push_back(node);
      changed.insert({before, now});
    }
  }
  const LabelSet labels_now(std::from_range, updated.names);
  const LabelSet labels_before = labels_in(old);
  const std::vector<std::string> founded = labels_not_in(labels_now, labels_before);
  const std::vector<std::string> ended = labels_not_in(labels_before, labels_now);
  outcome.extra_tables["write-moves"] = move_table(network, moved, old, updated);
  outcome.summary.set("moved", moved.size())
      .set("new_nodes", placed)
      .set("missing_nodes", old.unknown.size())
      .set("changed_communities", std::vector(std::from_range, changed))
      .set("new_communities", founded)
      .set("ended_communities", ended);
  outcome.text += std::format(
      "{} moved, {} new, {} missing; {} changed, of which {} new and {} ended\n",
      counted(moved.size(), network.graph.layers() != nullptr ? "copy" : "node"), placed,
      old.unknown.size(), counted(changed.size(), "community"), founded.size(), ended.size());
}

}  // namespace spinodal
