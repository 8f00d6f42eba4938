#include "frontend/results/input_summary.hpp"

#include <algorithm>
#include <format>
#include <ranges>

#include "frontend/words.hpp"
#include "spinodal/layers.hpp"
#include "text/join.hpp"

namespace spinodal {

NodeId distinct_node_count(const Graph& graph) {
  const Layers* layers = graph.layers();
  if (layers == nullptr) return graph.node_count();
  return static_cast<NodeId>(
      std::ranges::count_if(std::views::iota(NodeId{0}, layers->node_count()),
                            [&](NodeId node) { return !layers->copies_of(node).empty(); }));
}

Json input_summary(const Network& network) {
  const InputReport& report = network.report;
  Json input;
  input.set("format", format_name(report.format))
      .set("header", report.header.empty() ? Json() : Json(report.header))
      .set("weight", report.weight.empty() ? Json() : Json(report.weight))
      .set("kind", kind_name(network.graph.kind()))
      .set("kind_from_file", report.kind_from_file)
      .set("both_directions", report.both_directions)
      .set("listed_edges", report.listed_edges)
      .set("loops", report.loops)
      .set("merged_repeats", report.merged_repeats)
      .set("zero_weights", report.zero_weights)
      .set("skipped_rows", report.skipped_rows)
      .set("dropped_nodes", report.dropped_nodes)
      .set("dropped_edges", report.dropped_edges);
  return input;
}

std::string input_text(const Network& network) {
  const InputReport& report = network.report;
  std::vector<std::string> facts{graph_form(network.graph)};
  const auto add_count = [&](std::size_t count, std::string_view noun, std::string_view fate) {
    if (count > 0) facts.push_back(counted(count, noun) + std::string(fate));
  };
  if (!report.header.empty()) facts.emplace_back("first row is a header");
  if (!report.weight.empty()) facts.push_back(std::format("weights from '{}'", report.weight));
  if (report.both_directions) facts.emplace_back("edges listed both ways count once");
  add_count(report.loops, "loop", "");
  add_count(report.merged_repeats, "repeat", " merged");
  add_count(report.zero_weights, "pair", " of weight 0");
  add_count(report.dropped_nodes, "node", " outside the largest component dropped");
  std::string nodes = counted(distinct_node_count(network.graph), "node");
  if (const Layers* layers = network.graph.layers()) {
    nodes +=
        std::format(" in {}, {}", counted(layers->count(), layers->ordered() ? "slice" : "layer"),
                    counted(layers->copy_count(), "copy"));
  }
  return std::format("{}, {} ({})\n", nodes, counted(network.graph.edge_count(), "edge"),
                     joined(facts, "; "));
}

}  // namespace spinodal
