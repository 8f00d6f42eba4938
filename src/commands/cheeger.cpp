#include "spinodal/cheeger.hpp"

#include <format>

#include "commands/commands.hpp"
#include "frontend/options/option_groups.hpp"
#include "frontend/results/report.hpp"
#include "frontend/results/results.hpp"
#include "frontend/results/warnings.hpp"
#include "frontend/words.hpp"

namespace spinodal {
namespace {

struct CheegerSettings {
  GraphSource graph;
  CheegerOptions search;
};

Choices<CutMeasure> cut_measure_words() {
  return {
      {"volume", CutMeasure::volume}, {"nodes", CutMeasure::nodes}, {"pairs", CutMeasure::pairs}};
}

void declare_cheeger(OptionSet& options, CheegerSettings& settings) {
  CheegerOptions& search = settings.search;
  add_graph_options(options, settings.graph);
  options.group("Cut");
  options.choice("by", search.by, cut_measure_words(), "What the cut's weight is divided by");
  options.number("min-share", "F", search.min_share, {0, 0.5},
                 "The least share of the volume, or else the nodes, on each side");
  options.choice("method", search.method,
                 {{"best", CutMethod::best},
                  {"anneal", CutMethod::anneal},
                  {"temper", CutMethod::temper},
                  {"cross-entropy", CutMethod::cross_entropy},
                  {"spectral", CutMethod::spectral}},
                 "The search");
  add_budget_options(options, search.budget);
  options.output_table("trace", "Write the best value against time").without_names();
  add_report_option(options);
}

Json cut_summary(const CheegerCut& cut) {
  Json summary;
  summary.set("cheeger", cut.value)
      .set("lower_bound", cut.lower_bound)
      .set("optimal", cut.optimal)
      .set("cut", cut.cut)
      .set("sizes", std::vector(cut.sizes.begin(), cut.sizes.end()))
      .set("volumes", std::vector(cut.volumes.begin(), cut.volumes.end()))
      .set("components", cut.components)
      .set("work", cut.work)
      .set("stopped_by", stop_name(cut.stopped_by))
      .set("seconds.solve", cut.seconds);
  return summary;
}

std::string cut_text(const CheegerCut& cut, CutMeasure by) {
  const std::string bound = cut.lower_bound
                                ? std::format("lower bound {:.6g}", *cut.lower_bound)
                                : "no lower bound, as the second eigenvalue did not converge";
  return std::format(
      "Cheeger value by {} {:.6g}{}, {}\na cut of weight {:.6g} parts {} from {}\n{} {:.3f} s, "
      "work {}\n",
      word_for(cut_measure_words(), by), cut.value, cut.optimal ? " (optimal)" : "", bound, cut.cut,
      counted(cut.sizes[1], "node"), cut.sizes[0],
      cut.stopped_by == StopReason::interrupt ? "interrupted: this is the best cut found in"
                                              : "solved in",
      cut.seconds, cut.work);
}

Outcome run_cheeger(CheegerSettings& settings, Job& job) {
  const Network& network = job.read_network(settings.graph);
  settings.search.run = job.start_search();
  const CheegerCut cut = cheeger(network.graph, settings.search);
  job.warn(cut_warning(network, cut));
  Outcome outcome{node_table(network, {{"side", cells(cut.sides, std::identity())}}),
                  cut_summary(cut), cut_text(cut, settings.search.by)};
  outcome.extra_tables["trace"] = trace_table(cut.trace);
  outcome.subject = {.partition = cut.sides, .is_cut = true};
  return outcome;
}

}  // namespace

Command cheeger_command() {
  return {{.name = "cheeger",
           .purpose = "Find the bottleneck of a graph",
           .output = MainOutput::nodes,
           .examples = {{"The cut of least conductance", "data/karate.edges"},
                        {"The sparsest cut that leaves a quarter of the nodes on each side",
                         "data/lesmis.csv --by pairs --min-share 0.25"}}},
          declare_cheeger,
          run_cheeger};
}

}  // namespace spinodal
