// Options that several commands share.
#pragma once

#include <array>
#include <string>

#include "frontend/job.hpp"
#include "frontend/options/options.hpp"
#include "spinodal/solve.hpp"

namespace spinodal {

/// The GRAPH argument, and how to read it.
void add_graph_options(OptionSet& options, GraphSource& source);
/// Only how to read it.
void add_input_options(OptionSet& options, InputOptions& input);

/// For a command that takes layers: --coupling, and the tables of report_layers.
void add_layer_options(OptionSet& options, GraphSource& source, Model& model);

void add_model_options(OptionSet& options, Model& model);
/// Whether --resolution is auto. The model's resolution is then for the command to choose.
bool asks_for_auto(const OptionSet& options);
/// All of those but the resolution.
void add_null_options(OptionSet& options, Model& model);

struct ConstraintSettings {
  Constraints limits{};  ///< Without pins and start, which need the graph.
  std::string pin_file{};
  std::string initial_file{};
};

void add_constraint_options(OptionSet& options, ConstraintSettings& constraints);

/// --method, and the options of each method.
void add_search_options(OptionSet& options, SolveOptions& solve);

void add_effort_option(OptionSet& options, Effort& effort);
/// --effort, --time-limit and --work. Returns the last two.
std::array<Option*, 2> add_budget_options(OptionSet& options, Budget& budget);

void add_truth_option(OptionSet& options, std::string& truth_file);

}  // namespace spinodal
