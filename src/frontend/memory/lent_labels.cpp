#include <format>
#include <ranges>

#include "frontend/memory/lent.hpp"
#include "io/tables/node_tables.hpp"
#include "spinodal/errors.hpp"

namespace spinodal {
namespace {

/// Only then do the order of a file's lines and the order of its names not compete.
bool is_numbered(const NodeNames& names) {
  const NodeId first = names[0] == "0" ? 0 : 1;
  return std::ranges::all_of(std::views::iota(NodeId{0}, names.size()), [&](NodeId node) {
    return names[node] == std::to_string(first + node);
  });
}

std::vector<io::LabelledNode> rows_in_order(const LentLabels& lent, const std::string& source,
                                            const NodeNames& names) {
  if (lent.labels.size() != names.size()) {
    throw InputError(source, 0,
                     std::format("has {} labels for {} nodes; give a dict from node to label",
                                 lent.labels.size(), names.size()));
  }
  if (!is_numbered(names)) {
    throw InputError(source, 0,
                     "has no names, and the nodes of the file are not numbered, so their order is "
                     "in doubt; give a dict from node to label");
  }
  std::vector<io::LabelledNode> rows;
  rows.reserve(names.size());
  for (NodeId node = 0; node < names.size(); ++node)
    rows.push_back({std::string(names[node]), std::nullopt, lent.labels[node]});
  return rows;
}

}  // namespace

NodeLabels labels_from(const LentLabels& lent, const std::string& source, const Network& network) {
  if (lent.keys == LentLabels::Keys::none) {
    return io::collect_labels(source, rows_in_order(lent, source, network.distinct_names()),
                              network);
  }
  std::vector<io::LabelledNode> rows;
  rows.reserve(lent.labels.size());
  for (const auto& [name, side, label] : std::views::zip(lent.names, lent.sides, lent.labels))
    rows.push_back({name, side, label});
  for (const auto& [row, layer] : std::views::zip(rows, lent.layers)) row.layer = layer;
  NodeLabels labels = io::collect_labels(source, rows, network);
  const std::size_t dropped = network.report.dropped_nodes;
  if (lent.keys == LentLabels::Keys::row_numbers && rows.size() == network.names.size() + dropped &&
      !labels.unknown.empty()) {
    throw InputError(source, 0,
                     "is indexed by row numbers that are not the nodes of the file, so their order "
                     "is in doubt; give a dict from node to label");
  }
  return labels;
}

}  // namespace spinodal
