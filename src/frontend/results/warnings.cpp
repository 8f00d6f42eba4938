#include "frontend/results/warnings.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "frontend/words.hpp"
#include "graph/labels.hpp"
#include "scores/triviality.hpp"
#include "spinodal/table.hpp"
#include "text/numbers.hpp"

namespace spinodal {
namespace {

bool has_no_links(const Network& network) {
  return network.graph.links().entry_count() == 0;
}

std::string no_links_warning(const Network& network) {
  if (network.report.zero_weights > 0) {
    return std::format(
        "every weight{} is zero, so no two nodes are linked; choose the weights with --weight, or "
        "ignore them with --columns FROM,TO",
        network.graph.edge_count() > 0 ? " outside the loops" : "");
  }
  return network.graph.edge_count() > 0
             ? "every edge is a loop, so no two nodes are linked; check that --columns names the "
               "two ends of an edge"
             : "the graph has no edges, so no two nodes are linked; check the input and --format";
}

/// "every node is alone", or "all nodes are in one community".
std::string finding(const Triviality& trivial, const Graph& graph) {
  const bool alone = trivial.kind == Triviality::Kind::single_nodes;
  if (trivial.nodes < trivial.linked || (!alone && trivial.nodes < graph.node_count())) {
    return std::format("{} of {} nodes are {}",
                       alone ? trivial.nodes + graph.node_count() - trivial.linked : trivial.nodes,
                       graph.node_count(), alone ? "alone, as singletons" : "in one community");
  }
  return alone ? "every node is alone, as a singleton" : "all nodes are in one community";
}

std::string no_positive_link_warning() {
  return "no link has a positive weight, so nothing draws nodes together; if the weights are "
         "logarithms or "
         "negated distances, turn them into positive similarities";
}

/// NaN when the command lacks the option, or it has no value.
double number_of(const OptionSet& options, std::string_view name) {
  const Option* option = options.find(name);
  return option != nullptr ? option->value().number() : Table::undefined_real;
}

bool is_mostly_loops(const Graph& graph) {
  double links = 0;
  graph.for_each_edge(
      [&](NodeId from, NodeId to, double weight) { links += from != to ? std::abs(weight) : 0; });
  return graph.loop_weight() > links;
}

std::string likely_cause(const Triviality& trivial, const Graph& graph, const OptionSet& options) {
  const bool alone = trivial.kind == Triviality::Kind::single_nodes;
  if (!alone && 2 * number_of(options, "min-size") > graph.node_count()) {
    return "--min-size leaves no room for a second; try a lower one";
  }
  if (graph.layers() != nullptr) {
    return "the layers may have too few edges for this coupling; try --coupling auto, another "
           "--resolution or, for slices, a wider --window";
  }
  const double resolution = number_of(options, "resolution");
  const double natural =
      natural_resolution(graph, value_for(null_words(), options.find("null")->value().text()));
  if (alone ? resolution > natural : resolution < natural) {
    return std::format(
        "resolution {} is too {} for this graph; try --resolution {:.3g}, or scan for a stable one",
        real_text(resolution), alone ? "high" : "low", natural);
  }
  if (!alone) {
    return "the graph is linked too evenly to have groups at this scale; try a higher "
           "--resolution, or scan for a stable one";
  }
  return std::format("{}; try a lower --resolution, or scan for a stable one",
                     is_mostly_loops(graph)
                         ? "loops, such as the diagonal of a matrix, hold most of the weight"
                         : "no link weighs more than chance would give");
}

bool was_asked_for(const OptionSet& options) {
  return options.given("partition") || options.given("communities") ||
         number_of(options, "spins") == 1 || number_of(options, "max-size") == 1;
}

std::string no_plateau_warning(const Graph& graph, const Scan& scan) {
  const Triviality trivial = triviality(graph, scan.ranges[scan.chosen_range].partition);
  switch (trivial.kind) {
    case Triviality::Kind::no_links:
      return no_positive_link_warning();
    case Triviality::Kind::single_nodes:
      return std::format(
          "at best {}: the resolutions are too high for this graph; try a "
          "lower --from",
          finding(trivial, graph));
    case Triviality::Kind::one_community:
      return std::format("at best {}: {}", finding(trivial, graph),
                         scan.ranges.size() == 1
                             ? "the resolutions are too low for this graph; try a higher --to"
                             : "no division has any modularity, so the graph may have no groups; "
                               "significance tests that");
    case Triviality::Kind::none:
      break;
  }
  // Many real graphs have no one scale.
  return {};
}

}  // namespace

std::string result_warning(const Network& network, const Partition& partition,
                           const OptionSet& options) {
  if (has_no_links(network)) return no_links_warning(network);
  if (partition.empty() || options.find("resolution") == nullptr || was_asked_for(options))
    return {};
  const Graph& graph = network.graph;
  const Triviality trivial = triviality(graph, partition);
  if (trivial.kind == Triviality::Kind::none) return {};
  if (trivial.kind == Triviality::Kind::no_links) {
    // Nodes with common enemies may still have formed groups.
    return label_bound(partition) == graph.node_count()
               ? "every node is alone: " + no_positive_link_warning()
               : "";
  }
  return std::format("{}: {}", finding(trivial, graph), likely_cause(trivial, graph, options));
}

std::string scan_warning(const Network& network, const Scan& scan) {
  if (has_no_links(network)) return no_links_warning(network);
  if (!scan.widest) return no_plateau_warning(network.graph, scan);
  const Plateau& widest = scan.plateaus[*scan.widest];
  if (!widest.weak) return {};
  const ScanRange& range = scan.ranges[widest.range];
  const auto sound = std::ranges::max_element(
      scan.plateaus, {}, [](const Plateau& plateau) { return plateau.weak ? 0 : plateau.width; });
  return std::format(
      "the widest plateau has almost no modularity (Q = {}): it is stable only because {}; {}",
      decimals(range.modularity),
      2 * range.communities > network.graph.node_count() ? "most nodes are alone"
                                                         : "it hardly divides the graph",
      sound->weak ? "try other ends for --from and --to, or test the graph with significance"
                  : std::format("try plateau {}, at resolution {:.4g}",
                                sound - scan.plateaus.begin(), sound->resolution));
}

std::string cut_warning(const Network& network, const CheegerCut& cut) {
  if (has_no_links(network)) return no_links_warning(network);
  if (cut.components <= 1) return {};
  return std::format(
      "the graph is disconnected, so {} is 0; --largest-component cuts the largest of its {} "
      "components",
      cut.value == 0 ? "its Cheeger constant" : "the lower bound", cut.components);
}

}  // namespace spinodal
