#include "io/listed_graph.hpp"

#include <algorithm>
#include <format>
#include <unordered_set>

#include "graph/components.hpp"
#include "io/layers/layered_network.hpp"
#include "io/numbering.hpp"
#include "io/stream/bad_line.hpp"
#include "io/stream/limits.hpp"
#include "io/stream/text.hpp"
#include "io/tables/column_words.hpp"

namespace spinodal::io {
namespace {

/// Among equals, the one with the first node. Returns the new number of each node, or nothing if
/// all stay.
Buffer<NodeId> keep_largest_component(Network& network) {
  const Graph& graph = network.graph;
  const Pieces pieces = connected_components(graph.links());
  if (pieces.count <= 1) return {};
  std::vector<NodeId> sizes(pieces.count);
  for (const Label piece : pieces.labels) ++sizes[piece];
  const auto largest = static_cast<Label>(std::ranges::max_element(sizes) - sizes.begin());

  EdgeList kept{.kind = graph.kind()};
  TextList names;
  TextList dropped;
  Buffer<NodeId> renumbered(graph.node_count(), no_node);
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    if (pieces.labels[node] != largest) {
      dropped.push_back(network.names[node]);
      continue;
    }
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
  network.dropped_names = NodeNames(std::move(dropped));
  // Freed first, so that the two graphs are never held together.
  network.graph = Graph();
  network.graph = Graph(std::move(kept));
  return renumbered;
}

/// Call it once the nodes are numbered.
void attach_attributes_to_nodes(ListedGraph& listed) {
  listed.node_attributes.move_items(
      [&](std::uint64_t item) { return listed.nodes[item % 2][item / 2]; });
  listed.nodes = {};
  const EdgeList& edges = listed.edges;
  listed.edge_attributes.move_items([&](std::uint64_t edge) {
    const bool turn = edges.kind == GraphKind::undirected && edges.from[edge] > edges.to[edge];
    return turn ? Attributes::edge_item(edges.to[edge], edges.from[edge])
                : Attributes::edge_item(edges.from[edge], edges.to[edge]);
  });
}

void renumber_attributes(ListedGraph& listed, const Buffer<NodeId>& renumbered) {
  if (renumbered.empty()) return;
  using Item = std::optional<std::uint64_t>;
  listed.node_attributes.move_items(
      [&](std::uint64_t node) { return renumbered[node] == no_node ? Item() : renumbered[node]; });
  listed.edge_attributes.move_items([&](std::uint64_t edge) {
    const NodeId from = renumbered[edge >> 32];
    const NodeId to = renumbered[static_cast<NodeId>(edge)];
    return from == no_node || to == no_node ? Item() : Attributes::edge_item(from, to);
  });
}

void keep_only_signs(Buffer<double>& weights) {
  for (double& weight : weights) weight = (weight > 0 ? 1 : 0) - (weight < 0 ? 1 : 0);
}

}  // namespace

void ListedGraph::settle_kind(std::optional<GraphKind> declared, const InputOptions& options) {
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

void ListedGraph::add_opposite_arcs() {
  if (edges.kind != GraphKind::directed || !std::ranges::contains(is_arc, false)) return;
  std::vector<std::optional<std::uint64_t>> opposites(is_arc.size());
  for (std::size_t edge = 0; edge < is_arc.size(); ++edge) {
    if (is_arc[edge] || edges.from[edge] == edges.to[edge]) continue;
    opposites[edge] = edges.from.size();
    edges.add(edges.to[edge], edges.from[edge], edges.weights.empty() ? 1 : edges.weights[edge]);
    if (layers) layers->of_edges.push_back(auto(layers->of_edges[edge]));
  }
  edge_attributes.copy_items([&](std::uint64_t edge) { return opposites[edge]; });
}

void ListedGraph::add_numbered_nodes(std::uint64_t count, int side, std::size_t line) {
  refuse_unlisted_nodes(count, 2 * edges.from.size(), line);
  for (NameCode node = 1; node <= count; ++node) nodes[side == 0 ? 0 : 1].push_back(node);
}

std::vector<bool> ListedGraph::in_use(std::span<const std::string_view> candidates) const {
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

void refuse_unlisted_nodes(std::uint64_t count, std::uint64_t mentions, std::size_t line) {
  if (count <= mentions + most_unlisted_nodes) return;
  fail(line, "the header promises {} nodes, but the file leaves more than {} of them unmentioned",
       count, most_unlisted_nodes);
}

bool is_repeated_by_output(std::string_view weight_name, const InputOptions& options) {
  return !options.unweighted && is_plainly_weight(weight_name);
}

Network finish(ListedGraph listed, const InputOptions& options) {
  const bool has_text_names = listed.names.texts.texts().size() > 0;
  Network network{{}, number_nodes(listed), std::move(listed.report)};
  InputReport& report = network.report;
  if (network.names.size() == 0) fail(0, "there are no nodes or edges");
  if (const auto note = has_text_names ? look_alike_note(network.names) : std::nullopt)
    report.notes.push_back(*note);
  std::optional<LayeredEdges> layered;
  if (listed.layers) {
    layered = take_layered_edges(listed, options, network);
    listed.edge_attributes = {};
  }
  attach_attributes_to_nodes(listed);
  EdgeList& edges = layered ? layered->edges : listed.edges;
  report.listed_edges += edges.from.size();
  if (options.unweighted) {
    keep_only_signs(edges.weights);
    if (std::ranges::any_of(edges.weights, [](double sign) { return sign != 1; })) {
      report.notes.push_back(std::format("only the signs of {} were kept", shown(report.weight)));
    } else {
      edges.weights = Buffer<double>();
    }
    report.weight.clear();
  }

  RepeatTally tally;
  const RepeatRule rule{options.duplicates, true};
  if (layered) {
    if (options.largest_component) keep_largest_joint_component(*layered, report);
    network.graph = layered_graph(*std::move(layered), rule, &tally);
    if (network.graph.node_count() == 0) fail(0, "no layer has a node");
    renumber_attributes(listed, name_copies(network));
  } else {
    network.graph = Graph(std::move(edges), rule, &tally);
  }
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
  if (options.largest_component && network.graph.layers() == nullptr)
    renumber_attributes(listed, keep_largest_component(network));
  network.node_attributes = std::move(listed.node_attributes).finish();
  network.edge_attributes = std::move(listed.edge_attributes).finish();
  return network;
}

}  // namespace spinodal::io
