#include "frontend/results/input_summary.hpp"

#include <format>

#include "frontend/words.hpp"
#include "text/join.hpp"

namespace spinodal {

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
  return std::format("{}, {} ({})\n", counted(network.graph.node_count(), "node"),
                     counted(network.graph.edge_count(), "edge"), joined(facts, "; "));
}

}  // namespace spinodal
