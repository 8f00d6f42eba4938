#include "spinodal/local.hpp"

#include <format>

#include "commands/commands.hpp"
#include "frontend/options/option_groups.hpp"
#include "frontend/results/results.hpp"
#include "frontend/results/scale_results.hpp"
#include "frontend/words.hpp"
#include "spinodal/errors.hpp"

namespace spinodal {
namespace {

struct LocalSettings {
  GraphSource graph;
  std::vector<std::string> nodes;
  std::optional<std::uint8_t> side;
  Model model;
  LocalOptions growth;
};

bool is_bipartite_graph(const Graph& graph) {
  return graph.kind() == GraphKind::bipartite;
}

void declare_local(OptionSet& options, LocalSettings& settings) {
  add_graph_options(options, settings.graph);
  options.group("Community");
  options.texts("node", "NAME", settings.nodes, "A node to start from; may be repeated").required();
  options.number("side", "0|1", settings.side, {0, 1}, "Their side, if both sides use the name")
      .only_for(is_bipartite_graph, "to bipartite graphs");
  options.number("max-size", "N", settings.growth.max_size, at_least(1), "At most N nodes");
  add_model_options(options, settings.model);
}

NodeId find_seed(const Network& network, const LocalSettings& settings, const std::string& name) {
  if (!settings.side && network.find(name, 0) != network.find(name, 1) &&
      network.find(name, 0) != no_node && network.find(name, 1) != no_node) {
    throw UsageError(std::format("both sides have a node \"{}\"; choose with --side 0 or 1", name));
  }
  const NodeId node = network.find(name, settings.side);
  if (node != no_node) return node;
  const bool dropped = network.report.dropped_nodes > 0;
  throw InputError(std::format("--node: the {} has no node \"{}\"{}",
                               dropped ? "largest component" : "graph", name,
                               settings.side ? " on that side" : ""));
}

Table member_table(const Network& network, const std::vector<NodeId>& members) {
  Table table;
  table.add("node", cells(members, [&](NodeId node) { return network.names[node]; }));
  if (is_bipartite_graph(network.graph)) {
    table.add("side", cells(members, [&](NodeId node) { return network.graph.side(node); }));
  }
  return table;
}

Outcome run_local(LocalSettings& settings, Job& job) {
  const Network& network = job.read_network(settings.graph);
  std::vector<NodeId> seeds;
  seeds.reserve(settings.nodes.size());
  for (const std::string& name : settings.nodes)
    seeds.push_back(find_seed(network, settings, name));
  const Stopwatch preparing;
  settle_resolution(job, network.graph, settings.model);
  const bool states_model =
      job.given("resolution") || job.given("null") || job.given("negative-resolution");
  const LocalSearch search =
      states_model ? LocalSearch(network.graph, settings.model) : LocalSearch(network.graph);
  const double prepare_seconds = preparing.seconds();
  settings.growth.interrupt = job.start_search().interrupt;
  const Stopwatch growing;
  const LocalCommunity community = search.grow(seeds, settings.growth);

  Outcome outcome;
  outcome.summary.set("seconds.solve", growing.seconds())
      .set("seconds.prepare", prepare_seconds)
      .set("model", model_name(network.graph, settings.model))
      .set("resolution", states_model ? Json(settings.model.resolution) : Json())
      .set("size", community.nodes.size())
      .set("inner", community.inner)
      .set("cut", community.cut)
      .set("volume", community.volume)
      .set("conductance", community.conductance)
      .set("cohesion", community.cohesion)
      .set("adhesion", community.adhesion)
      .set("visited", community.visited)
      .set("stopped_by", community.interrupted ? Json(stop_name(StopReason::interrupt)) : Json());
  outcome.table = member_table(network, community.nodes);
  outcome.text = std::format(
      "{}a community of {}: cohesion {:.6g}, adhesion {:.6g}, conductance {}\n"
      "weight {:.6g} inside, {:.6g} to the rest\n",
      community.interrupted ? "interrupted at " : "", counted(community.nodes.size(), "node"),
      community.cohesion, community.adhesion, decimals(community.conductance), community.inner,
      community.cut);
  return outcome;
}

}  // namespace

Command local_command() {
  return {{.name = "local",
           .purpose = "Find the community around given nodes",
           .examples = {{"The community of one node", "data/lesmis.csv --node Myriel"},
                        {"One that holds two nodes, at a stated resolution",
                         "data/lesmis.csv --node Marius --node Cosette --resolution 2"}},
           .takes_seed = false},
          declare_local,
          run_local};
}

}  // namespace spinodal
