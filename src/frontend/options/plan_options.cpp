#include "frontend/options/plan_options.hpp"

#include <format>

#include "frontend/experiments.hpp"
#include "frontend/label_files.hpp"
#include "frontend/options/option_groups.hpp"
#include "frontend/options/suggestions.hpp"
#include "spinodal/errors.hpp"

namespace spinodal {
namespace {

template <class Action>
void blame(std::string_view place, Action action) {
  try {
    action();
  } catch (const UsageError& error) {
    throw UsageError(std::format("{}: {}", place, error.what()));
  }
}

/// The options of a graph of the plan, and then of a method on it.
class PlannedRun {
 public:
  explicit PlannedRun(const bench::PlanGraph& graph) : source_{graph.path, {.checksum = true}} {
    if (graph.path.empty()) {
      add_generator_options(graph_options_, generator_);
      graph_options_.number("seed", "N", generator_.seed, {}, "");
      set(graph_options_, "kind", graph.generator);
    } else {
      add_input_options(graph_options_, source_.input);
      add_truth_option(graph_options_, truth_file_);
      add_truth_column_option(graph_options_);
    }
    add_model_options(run_options_, solve_.model);
    add_constraint_options(run_options_, constraints_);
    add_search_options(run_options_, solve_);
    add_budget_options(run_options_, solve_.budget);
    run_options_.number("threads", "N", solve_.run.threads, {1, 4096}, "");
    for (const auto& [key, setting] : graph.settings) {
      if (key == "method") throw UsageError(setting.place + ": 'method' belongs under methods");
      set(graph_options_.find(key) != nullptr ? graph_options_ : run_options_, key, setting);
    }
  }
  PlannedRun(const PlannedRun&) = delete;
  PlannedRun& operator=(const PlannedRun&) = delete;
  ~PlannedRun() = default;

  bench::Recipe choose(const bench::PlanMethod& method) {
    bench::Detector detector;
    blame(method.method.place, [&] { detector = find_detector(method.method.text); });
    if (detector.solver && !detector.chooses_resolution) set(run_options_, "method", method.method);
    for (const auto& [key, setting] : method.settings) {
      const Option* option = run_options_.find(key);
      if (option == nullptr ? key != "seed" && graph_options_.find(key) != nullptr
                            : option->path == Option::Path::input) {
        throw UsageError(std::format("{}: '{}' belongs under graphs", setting.place, key));
      }
      set(run_options_, key, setting);
    }
    blame(method.method.place, [&] { run_options_.check(); });
    solve_.constraints = constraints_.limits;
    detector.chooses_resolution = detector.chooses_resolution || asks_for_auto(run_options_);
    return {detector, solve_};
  }

  void check_against(const Graph& graph) const { run_options_.check_against(graph); }

  bench::LoadedGraph load() {
    bench::LoadedGraph loaded;
    const auto make = [&](const InputOptions& input) {
      if (source_.path.empty()) {
        GeneratedGraph made = generate(generator_);
        loaded = {numbered_network(std::move(made.edges)), std::move(made.truth)};
      } else {
        loaded.network = std::make_shared<Network>(read_network(source_.path, input));
        loaded.checksums[source_.path] = loaded.network->report.checksum;
        loaded.checksums[input.nodes_file] = loaded.network->report.nodes_checksum;
      }
      return loaded.network;
    };
    const auto read_labels = [&](const std::string& path, const Network& network,
                                 LabelOptions options) {
      options.checksum = true;
      NodeLabels labels = read_labels_with(path, network, options);
      loaded.checksums[path] = labels.checksum;
      return labels;
    };
    const Context context{.network = make, .labels = read_labels};
    Job job(graph_options_, context, {});
    const Network& network = job.read_network(source_);
    if (!source_.path.empty()) loaded.truth = read_truth(job, network, truth_file_);
    Constraints labelled = read_constraints(job, network, constraints_).constraints;
    loaded.pins = std::move(labelled.pins);
    loaded.initial = std::move(labelled.initial);
    return loaded;
  }

 private:
  static void set(OptionSet& options, const std::string& key, const bench::Setting& setting) {
    if (options.find(key) == nullptr) {
      throw UsageError(std::format("{}: unknown key '{}'{}", setting.place, setting.spelling,
                                   did_you_mean(similar_names(key, options.names()))));
    }
    blame(setting.place, [&] { options.set(key, setting.text); });
  }

  GraphSource source_;
  GenerateOptions generator_;
  std::string truth_file_;
  SolveOptions solve_;
  ConstraintSettings constraints_;
  OptionSet graph_options_;
  OptionSet run_options_;
};

}  // namespace

bench::Experiment read_experiment(const std::string& path, const std::string& folder) {
  bench::MethodGroups groups;
  for (const bench::Detector& detector : all_detectors()) {
    if (detector.chooses_resolution) continue;
    groups[detector.solver ? "solvers" : "baselines"].push_back(detector.name);
  }
  bench::Plan plan = bench::read_plan(path, folder, groups);
  for (const bench::PlanGraph& graph : plan.graphs) {
    for (const bench::PlanMethod& method : plan.methods) PlannedRun(graph).choose(method);
  }
  const auto load = [](const bench::PlanGraph& graph) { return PlannedRun(graph).load(); };
  const auto prepare = [](const bench::PlanGraph& planned, const bench::PlanMethod& method,
                          const Graph& graph) {
    PlannedRun run(planned);
    bench::Recipe recipe = run.choose(method);
    run.check_against(graph);
    return recipe;
  };
  return {std::move(plan), load, prepare};
}

}  // namespace spinodal
