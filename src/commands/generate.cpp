#include <format>

#include "commands/commands.hpp"
#include "frontend/experiments.hpp"
#include "frontend/results/results.hpp"
#include "frontend/words.hpp"

namespace spinodal {
namespace {

void declare_generate(OptionSet& options, GenerateOptions& settings) {
  add_generator_options(options, settings);
  options.group("Output");
  options.output_table("write-truth", "Write the community of each node");
}

Outcome run_generate(GenerateOptions& settings, Job& job) {
  settings.seed = job.seed();
  GeneratedGraph made = generate(settings);
  const double mixing = mixing_of(made);
  const std::size_t communities = std::size_t{std::ranges::max(made.truth)} + 1;

  Outcome outcome{.network = numbered_network(std::move(made.edges))};
  const Graph& graph = outcome.network->graph;
  const double degree = 2 * static_cast<double>(graph.edge_count()) / graph.node_count();
  outcome.table = node_table(*outcome.network, {{"community", cells(made.truth, std::identity())}});
  outcome.extra_tables["write-truth"] = outcome.table;
  outcome.summary.set("communities", communities).set("degree", degree).set("mixing", mixing);
  outcome.text = std::format(
      "{}, {}, {}; mean degree {:.4g}, mixing {:.4g}\n", counted(graph.node_count(), "node"),
      counted(graph.edge_count(), "edge"), counted(communities, "community"), degree, mixing);
  return outcome;
}

}  // namespace

Command generate_command() {
  return {{.name = "generate",
           .purpose = "Make a test graph with known communities",
           .output = MainOutput::edges,
           .examples = {{"The LFR benchmark, with its communities",
                         "lfr --nodes 5000 --mixing 0.4 -o lfr.edges --write-truth lfr.labels"},
                        {"Four sparse groups that are hard to find",
                         "planted --nodes 10000 --degree 6 --groups 4 --ratio 0.22 -o weak.edges"},
                        {"Thirty cliques of six", "ring --groups 30 --degree 5"}}},
          declare_generate,
          run_generate};
}

}  // namespace spinodal
