#include "io/draft.hpp"

#include <algorithm>
#include <format>
#include <unordered_set>

#include "graph/components.hpp"
#include "io/numbering.hpp"
#include "io/stream/bad_line.hpp"
#include "io/stream/limits.hpp"
#include "io/stream/text.hpp"

namespace spinodal::io {
namespace {

/// Among equals, the one with the first node.
void keep_largest_component(Network& network) {
  const Graph& graph = network.graph;
  const Pieces pieces = connected_components(graph.links());
  if (pieces.count <= 1) return;
  std::vector<NodeId> sizes(pieces.count);
  for (const Label piece : pieces.labels) ++sizes[piece];
  const auto largest = static_cast<Label>(std::ranges::max_element(sizes) - sizes.begin());

  EdgeList kept{.kind = graph.kind()};
  TextList names;
  Buffer<NodeId> renumbered(graph.node_count(), no_node);
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    if (pieces.labels[node] != largest) continue;
    renumbered[node] = kept.node_count++;
    names.push_back(network.names[node]);
    if (graph.kind() == GraphKind::bipartite) kept.sides.push_back(graph.side(node) == 0 ? 0 : 1);
  }
  kept.from.reserve(graph.edge_count());
  kept.to.reserve(graph.edge_count());
  graph.for_each_edge([&](NodeId from, NodeId to, double weight) {
    if (renumbered[from] != no_node) kept.add(renumbered[from], renumbered[to], weight);
  });
  network.report.dropped_nodes = graph.node_count() - kept.node_count;
  network.report.dropped_edges = graph.edge_count() - kept.from.size();
  network.names = NodeNames(std::move(names));
  // Freed first, so that the two graphs are never held together.
  network.graph = Graph();
  network.graph = Graph(std::move(kept));
}

void keep_only_signs(Buffer<double>& weights) {
  for (double& weight : weights) weight = (weight > 0 ? 1 : 0) - (weight < 0 ? 1 : 0);
}

}  // namespace

void Draft::settle_kind(std::optional<GraphKind> declared, const InputOptions& options) {
  using enum GraphKind;
  if (options.directed == true && declared && declared != directed) {
    throw UsageError(std::format("--directed does not apply: the file declares {} graph",
                                 declared == undirected ? "an undirected" : "a bipartite"));
  }
  edges.kind = declared.value_or(undirected);
  if (options.directed) edges.kind = *options.directed ? directed : undirected;
  // Two modes have no direction to drop, and their nodes may share names.
  if (options.bipartite || declared == GraphKind::bipartite) edges.kind = GraphKind::bipartite;
  report.kind = edges.kind;
  report.kind_from_file = declared == edges.kind;
}

void Draft::add_numbered_nodes(std::uint64_t count, int side, std::size_t line) {
  refuse_unlisted_nodes(count, 2 * edges.from.size(), line);
  for (NameCode node = 1; node <= count; ++node) nodes[side == 0 ? 0 : 1].push_back(node);
}

std::vector<bool> Draft::in_use(std::span<const std::string_view> candidates) const {
  std::unordered_set<NameCode> unseen;
  for (const std::string_view name : candidates) unseen.insert(NameTable::integer_code(name));
  unseen.erase(NameTable::first_text);
  const auto cross_off = [&](std::span<const NameCode> codes) {
    for (auto code = codes.begin(); code != codes.end() && !unseen.empty(); ++code) {
      unseen.erase(*code);
    }
  };
  for (const auto* ends : {&edges.from, &edges.to}) cross_off(*ends);
  for (const auto& side : nodes) cross_off(side);
  std::vector<bool> used;
  for (const std::string_view name : candidates) {
    const NameCode code = NameTable::integer_code(name);
    used.push_back(code < NameTable::first_text ? !unseen.contains(code)
                                                : names.texts.find(name) != no_node);
  }
  return used;
}

std::uint32_t node_count_on_line(std::string_view text, std::size_t line) {
  const std::optional<std::uint64_t> count = to_count(text);
  if (!count) fail(line, "expected a count of nodes, found {}", shown(text));
  if (*count >= NameTable::first_text) {
    fail(line, "{} nodes are more than the limit of {}", *count, NameTable::first_text - 1);
  }
  return static_cast<std::uint32_t>(*count);
}

NameCode node_number_on_line(std::string_view text, std::uint32_t count, std::size_t line) {
  while (text.size() > 1 && text[0] == '0') text.remove_prefix(1);
  const NameCode node = NameTable::integer_code(text);
  if (node < 1 || node > count)
    fail(line, "expected a node from 1 to {}, found {}", count, shown(text));
  return node;
}

void refuse_unlisted_nodes(std::uint64_t count, std::uint64_t listed, std::size_t line) {
  if (count <= listed + most_unlisted_nodes) return;
  fail(line, "the header promises {} nodes, but the file leaves more than {} of them unmentioned",
       count, most_unlisted_nodes);
}

Network finish(Draft draft, const InputOptions& options) {
  Network network{{}, number_nodes(draft), std::move(draft.report)};
  InputReport& report = network.report;
  if (network.names.size() == 0) fail(0, "there are no nodes or edges");
  report.listed_edges = draft.edges.from.size();
  if (options.unweighted) {
    keep_only_signs(draft.edges.weights);
    if (std::ranges::any_of(draft.edges.weights, [](double sign) { return sign != 1; })) {
      report.notes.push_back(std::format("only the signs of {} were kept", shown(report.weight)));
    } else {
      draft.edges.weights = Buffer<double>();
    }
    report.weight.clear();
  }

  RepeatTally tally;
  network.graph = Graph(std::move(draft.edges), {options.duplicates, true}, &tally);
  if (tally.conflict) {
    fail(0,
         "the edge from {} to {} is listed with different weights, so --duplicates once "
         "cannot hold; use sum or max",
         shown(network.names[tally.conflict->first]), shown(network.names[tally.conflict->second]));
  }
  report.both_directions |= tally.both_directions;
  report.merged_repeats = tally.merged;
  report.zero_weights = tally.zeros;
  report.loops = tally.loops;
  if (options.largest_component) keep_largest_component(network);
  return network;
}

}  // namespace spinodal::io
