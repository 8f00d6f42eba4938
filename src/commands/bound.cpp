#include "spinodal/bound.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "commands/commands.hpp"
#include "frontend/label_files.hpp"
#include "frontend/options/option_groups.hpp"
#include "frontend/results/report.hpp"
#include "frontend/results/results.hpp"
#include "frontend/results/scale_results.hpp"
#include "frontend/words.hpp"
#include "graph/labels.hpp"
#include "model/null_models.hpp"
#include "text/numbers.hpp"

namespace spinodal {
namespace {

struct BoundSettings {
  GraphSource graph;
  std::string partition_file;
  BoundOptions bound;
  ConstraintSettings constraints;
};

void declare_bound(OptionSet& options, BoundSettings& settings) {
  add_graph_options(options, settings.graph);
  options
      .input_file("partition", settings.partition_file,
                  "A table of nodes and their labels to judge (default: search for one)")
      .positional();
  add_model_options(options, settings.bound.model);
  add_constraint_options(options, settings.constraints);
  options.add_check([](const OptionSet& all) {
    if (all.given("partition") && all.given("initial")) {
      throw UsageError("the search starts from PARTITION, so leave out --initial");
    }
  });
  add_budget_options(options, settings.bound.budget);
  options.output_table("trace", "Write the energy and its bound against time").without_names();
  add_report_option(options);
}

/// Speaks of modularity under the null model that gives one, and of energy under the others.
class BoundWording {
 public:
  BoundWording(const Bound& result, const Model& model)
      : result_(result),
        resolution_(model.resolution),
        in_modularity_(gives_modularity(model) && result.total_weight > 0) {}

  [[nodiscard]] std::optional<double> modularity(double energy) const {
    if (!in_modularity_) return std::nullopt;
    return (0 - energy) / result_.total_weight;
  }
  [[nodiscard]] std::optional<double> gap(double energy) const {
    return modularity(std::min(result_.energy_bound - energy, 0.0));
  }

  [[nodiscard]] std::string score_text(double energy) const {
    if (!in_modularity_) return std::format("H = {:.8g}", energy);
    return "Q = " + decimals(modularity(energy)) +
           (resolution_ != 1 ? " at resolution " + real_text(resolution_) : "");
  }

  [[nodiscard]] std::string verdict() const {
    const std::string gap_text = std::format(
        "gap {:.3g}", gap(result_.energy).value_or(result_.energy - result_.energy_bound));
    const std::string_view kind = in_modularity_ ? "upper" : "lower";
    if (result_.optimal) {
      return std::format("optimal: the {} bound is {} too, so no partition is better", kind,
                         score_text(result_.energy));
    }
    // The printed bound is rounded outwards, so that it is true as it stands.
    const double step = in_modularity_ ? 1e-6 * result_.total_weight : 0;
    const double shown =
        step > 0 ? std::floor(result_.energy_bound / step) * step : result_.energy_bound;
    return std::format("no proof: {} bound {}, {}", kind,
                       in_modularity_ ? score_text(shown) : "H = " + real_text(shown), gap_text);
  }

 private:
  const Bound& result_;
  double resolution_;
  bool in_modularity_;
};

Table bound_trace_table(const Bound& result) {
  Table table;
  table.add("seconds", cells(result.trace, &BoundPoint::seconds))
      .add("work", cells(result.trace, &BoundPoint::work))
      .add("energy", cells(result.trace, &BoundPoint::energy))
      .add("energy_bound", cells(result.trace, &BoundPoint::energy_bound));
  return table;
}

/// The scores are summed in another order. Their last digit must not seem to pass the bound.
void agree_with_scores(Bound& result, const Scores& scores) {
  const bool met = result.energy_bound == result.energy;
  if (result.given && result.given->energy == result.energy) result.given->energy = scores.energy;
  result.energy = scores.energy;
  result.energy_bound = met ? scores.energy : std::min(result.energy_bound, scores.energy);
}

Json bound_summary(const Bound& result, const Scores& scores, const BoundWording& wording) {
  std::optional<double> upper_bound = wording.modularity(result.energy_bound);
  if (upper_bound) upper_bound = std::max(upper_bound, scores.modularity_at_resolution);
  Json summary;
  summary.set("upper_bound", upper_bound)
      .set("gap", wording.gap(result.energy))
      .set("energy_bound", result.energy_bound)
      .set("energy_gap", result.energy - result.energy_bound)
      .set("optimal", result.optimal)
      .set("trivial_bound", wording.modularity(result.trivial_energy_bound))
      .set("trivial_energy_bound", result.trivial_energy_bound)
      .set("total_weight", result.total_weight)
      .set("given", Json());
  if (result.given) {
    Json given;
    given.set("energy", result.given->energy)
        .set("modularity", wording.modularity(result.given->energy))
        .set("gap", wording.gap(result.given->energy))
        .set("optimal", result.given->optimal)
        .set("improved", result.given->improved);
    summary.set("given", given);
  }
  summary.set("work", result.work)
      .set("stopped_by",
           result.optimal || result.proof_ended ? "proof" : stop_name(result.stopped_by))
      .set("seconds.solve", result.seconds);
  return summary;
}

Outcome run_bound(BoundSettings& settings, Job& job) {
  const Network& network = job.read_network(settings.graph);
  const Graph& graph = network.graph;
  const NodeLabels file = settings.partition_file.empty()
                              ? NodeLabels()
                              : read_partition(job, network, settings.partition_file);
  const LabelledConstraints pinned = read_constraints(job, network, settings.constraints);
  BoundOptions& options = settings.bound;
  options.partition = file.labels;
  options.constraints = pinned.constraints;
  settle_resolution(job, graph, options.model);
  options.run = job.start_search();
  Bound result = bound(graph, options);
  if (result.ignores_constraints) {
    job.note("the bound ignores the constraints, so it holds under them but may be out of reach");
  }

  const bool unchanged = result.given && number_by_size(file.labels) == result.partition;
  const Scores scores = score(graph, result.partition, options.model);
  agree_with_scores(result, scores);
  const BoundWording wording(result, options.model);
  Outcome outcome;
  outcome.subject.partition = unchanged ? file.labels : result.partition;
  outcome.subject.labels = unchanged ? file.texts : community_names(result.partition, pinned);
  outcome.table = node_table(
      network, {{"community", label_cells(outcome.subject.partition, outcome.subject.labels)}});
  outcome.extra_tables["trace"] = bound_trace_table(result);
  outcome.summary.set("model", model_name(graph, options.model))
      .merge(scores_summary(scores))
      .merge(bound_summary(result, scores, wording));
  if (result.given && !unchanged) {
    outcome.text = std::format(
        "the given partition has {}; {}, and is written in its place:\n",
        wording.score_text(result.given->energy),
        result.given->improved ? "a better one was found" : "this one meets the constraints");
  }
  outcome.text += std::format("{}\n{}\n{}", scores_text(scores, options.model), wording.verdict(),
                              work_text(result.stopped_by, result.seconds, result.work));
  return outcome;
}

}  // namespace

Command bound_command() {
  return {{.name = "bound",
           .purpose = "Prove how far a partition can be from the best one",
           .output = MainOutput::nodes,
           .examples = {{"Find the best partition, and prove it", "data/karate.edges"},
                        {"Judge a partition of your own", "data/karate.edges data/karate.labels"},
                        {"The best bound within a minute, and how the gap closed",
                         "data/lesmis.csv --time-limit 60 --trace gap.tsv"}}},
          declare_bound,
          run_bound};
}

}  // namespace spinodal
