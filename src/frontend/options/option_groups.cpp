#include "frontend/options/option_groups.hpp"

#include <cmath>
#include <limits>

#include "frontend/words.hpp"
#include "model/null_models.hpp"
#include "spinodal/errors.hpp"
#include "spinodal/layers.hpp"

namespace spinodal {
namespace {

void only_with(Method method, const SolveOptions& solve, std::initializer_list<Option*> options) {
  for (Option* option : options) {
    option->only_if([&solve, method] { return solve.method == method; },
                    "with --method " + std::string(word_for(method_words(), method)));
  }
}

void add_tempering_options(OptionSet& options, SolveOptions& solve) {
  TemperingOptions& ladder = solve.tempering;
  options.group("Tempering");
  only_with(Method::temper, solve,
            {&options.number("replicas", "N", ladder.replicas, {2, TemperingOptions::most_replicas},
                             "Rungs of the ladder"),
             &options.number("min-temperature", "T", ladder.min_temperature, above(0),
                             "Of the coldest rung (default: from the data)"),
             &options.number("max-temperature", "T", ladder.max_temperature, above(0),
                             "Of the hottest rung (default: from the data)")});
}

void add_cross_entropy_options(OptionSet& options, SolveOptions& solve) {
  CrossEntropyOptions& rule = solve.cross_entropy;
  options.group("Cross-entropy");
  only_with(
      Method::cross_entropy, solve,
      {&options.number("samples", "N", rule.samples, {2, CrossEntropyOptions::most_samples},
                       "Partitions drawn in a round (default: from the data)"),
       &options.number("elite-share", "F", rule.elite_share, {0, 1, true},
                       "The share that is learned from (default: 0.25; unpolished, 0.1)"),
       &options.number("smoothing", "F", rule.smoothing, {0, 1},
                       "The weight of each new fit; 0 turns learning off"),
       &options
            .flag("polish", rule.polish, "Whether draws are quenched; if not, the textbook method")
            .negated_by("no-polish")});
}

}  // namespace

void add_graph_options(OptionSet& options, GraphSource& source) {
  options.input_file("graph", source.path, "A graph file, or - for standard input")
      .positional()
      .required();
  add_input_options(options, source.input);
}

void add_input_options(OptionSet& options, InputOptions& input) {
  Choices<Format> formats;
  for (const std::string_view name : format_names()) formats.emplace_back(name, parse_format(name));
  options.group("Input");
  options.choice("format", input.format, formats, "Overrides the format that the file suggests");
  options.list("columns", "FROM,TO[,WEIGHT]", input.columns, "By name, or by number from 1");
  options.text("weight", "NAME", input.weight, "The column or edge attribute of the weights");
  options.flag("header", input.header, "Whether the first row names the columns")
      .negated_by("no-header");
  options.flag("unweighted", input.unweighted, "Keep only the sign of each weight");
  options.flag("directed", input.directed, "Whether edges run from first node to second")
      .negated_by("undirected");
  options.flag("bipartite", input.bipartite, "The two columns are two kinds of node");
  options.choice("duplicates", input.duplicates,
                 {{"sum", Duplicates::sum}, {"once", Duplicates::once}, {"max", Duplicates::max}},
                 "How repeated edges merge");
  options.input_file("nodes", input.nodes_file, "Further nodes, which need have no edge");
  options.flag("largest-component", input.largest_component, "Drop the other components");
  options.group("Layers, for detect, score and sample");
  options.text("layers", "COLUMN", input.layers, "Kinds of tie; all copies of a node are coupled");
  options.text("slices", "COLUMN", input.slices, "Times; each copy is coupled with the next");
  options.text("window", "W", input.window, "Bin the times: a number, or 15m, 1h, 1d, 1w, 1mo, 1y");
}

void add_layer_options(OptionSet& options, GraphSource& source, Model& model) {
  source.takes_layers = true;
  options.group(options.find("layers")->group);
  Option& coupling =
      options.number("coupling", "W", model.coupling, at_least(0),
                     "Between copies, as an edge weight; inf for one community a node");
  coupling.words = {"auto", "inf"};
  coupling.store = [&model](const OptionValue& value) {
    if (const auto* number = std::get_if<double>(&value)) model.coupling = *number;
    if (text_of(value) == "inf") model.coupling = std::numeric_limits<double>::infinity();
  };
  coupling.value = [&model, &options] {
    const std::string word = options.text_given("coupling");
    return word == "auto" || word == "inf" ? Json(word) : Json(model.coupling);
  };
  for (Option* option :
       {&coupling, &options.output_table("write-flexibility",
                                         "Write how often each node changes community")}) {
    option->only_for([](const Graph& graph) { return graph.layers() != nullptr; },
                     "with --layers or --slices");
  }
  options.output_table("write-events", "Write the births, deaths, merges and splits")
      .without_names()
      .only_for(
          [](const Graph& graph) { return graph.layers() != nullptr && graph.layers()->ordered(); },
          "with --slices");
}

void add_model_options(OptionSet& options, Model& model) {
  options.group("Model");
  Option& resolution = options.number("resolution", "G", model.resolution, at_least(0),
                                      "Higher gives smaller groups; or let the graph choose");
  resolution.alias("gamma").words = {"auto"};
  resolution.store = [&model](const OptionValue& value) {
    if (const auto* number = std::get_if<double>(&value)) model.resolution = *number;
  };
  resolution.value = [&model, &options] {
    return asks_for_auto(options) ? Json("auto") : Json(model.resolution);
  };
  add_null_options(options, model);
  options.add_check([&model](const OptionSet& all) {
    if (!entry_of(model.null).matches_weight && !all.given("resolution")) {
      throw UsageError(
          std::format("--null {} needs --resolution, the density that communities exceed",
                      entry_of(model.null).name));
    }
  });
}

bool asks_for_auto(const OptionSet& options) {
  return options.text_given("resolution") == "auto";
}

void add_null_options(OptionSet& options, Model& model) {
  options.choice("null", model.null, null_words(), "The weight expected by chance");
  options
      .number("negative-resolution", "G", model.negative_resolution, at_least(0),
              "The resolution of negative edges")
      .only_for(
          [&model](const Graph& graph) {
            return graph.is_signed() && entry_of(model.null).matches_weight;
          },
          "to graphs with negative weights, under a null model that follows the weights");
}

void add_constraint_options(OptionSet& options, ConstraintSettings& constraints) {
  Constraints& limits = constraints.limits;
  options.group("Constraints");
  options.number("spins", "Q", limits.spins, at_least(1), "At most Q communities");
  options.number("communities", "K", limits.communities, at_least(1), "Exactly K communities");
  options.number("min-size", "N", limits.min_size, at_least(1), "At least N nodes in each");
  options.number("max-size", "N", limits.max_size, at_least(1), "At most N nodes in each");
  options.input_file("pin", constraints.pin_file, "Nodes and the labels that they must keep");
  options.input_file("initial", constraints.initial_file, "A partition to improve on");
}

void add_search_options(OptionSet& options, SolveOptions& solve) {
  ScheduleOptions& schedule = solve.schedule;
  options.group("Search");
  options.choice("method", solve.method, method_words(), "The solver");
  options.number("start-temperature", "T", schedule.start_temperature, above(0),
                 "In units of edge weight (default: from the data)");
  options.number("stop-temperature", "T", schedule.stop_temperature, above(0),
                 "In units of edge weight (default: from the data)");
  options.number("sweeps", "N", schedule.sweeps, at_least(1),
                 "Sweeps from start to stop (default: from the data)");
  add_tempering_options(options, solve);
  add_cross_entropy_options(options, solve);
}

void add_effort_option(OptionSet& options, Effort& effort) {
  options.group("Budget");
  options.choice("effort", effort, effort_words(), "A fixed amount of work");
}

std::array<Option*, 2> add_budget_options(OptionSet& options, Budget& budget) {
  add_effort_option(options, budget.effort);
  return {&options.number("time-limit", "SECONDS", budget.time_limit, at_least(0),
                          "Keep improving for this long"),
          &options.number("work", "N", budget.work, at_least(1),
                          "Run N tasks; a summary's work replays it")};
}

void add_truth_option(OptionSet& options, std::string& truth_file) {
  options.group("Agreement");
  options.input_file("truth", truth_file, "Known groups to measure agreement with");
}

}  // namespace spinodal
