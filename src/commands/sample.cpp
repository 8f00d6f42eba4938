#include "spinodal/sample.hpp"

#include <algorithm>
#include <format>
#include <numeric>

#include "commands/commands.hpp"
#include "frontend/label_files.hpp"
#include "frontend/options/option_groups.hpp"
#include "frontend/results/layer_results.hpp"
#include "frontend/results/report.hpp"
#include "frontend/results/results.hpp"
#include "frontend/results/scale_results.hpp"
#include "frontend/words.hpp"
#include "spinodal/layers.hpp"

namespace spinodal {
namespace {

struct SampleSettings {
  GraphSource graph;
  std::string partition_file;
  SampleOptions sampling;
  bool all_pairs = false;
  std::optional<std::size_t> optima;
  Method method = Method::anneal;
  std::string truth_file;
};

void declare_sample(OptionSet& options, SampleSettings& settings) {
  SampleOptions& sampling = settings.sampling;
  add_graph_options(options, settings.graph);
  const auto without_optima = [&settings] { return !settings.optima; };
  options
      .input_file("partition", settings.partition_file, "A partition to judge; its labels are kept")
      .positional()
      .only_if(without_optima, "without --optima");
  add_layer_options(options, settings.graph, sampling.model);
  add_model_options(options, sampling.model);
  options.group("Sampling");
  options
      .number("spins", "Q", sampling.spins, at_least(2),
              "At most Q communities (default: from the data)")
      .only_if([&settings] { return settings.partition_file.empty(); }, "without PARTITION");
  for (Option* option :
       {&options.number("temperature", "T", sampling.temperature, above(0),
                        "Sample exp(-H / T), not the model fitted to the graph"),
        &options.number("chains", "N", sampling.chains, {2, SampleOptions::most_chains},
                        "Independent chains"),
        &options.number("sweeps", "N", sampling.sweeps, at_least(1),
                        "Of each chain (default: from the data)"),
        &options.output_table("co-assignment",
                              "Write the chance that each edge's ends share a spin")}) {
    option->only_if(without_optima, "without --optima");
  }
  options.flag("all-pairs", settings.all_pairs, "Co-assignment for every pair of nodes")
      .only_if([&options] { return options.given("co-assignment"); }, "with --co-assignment");
  const auto [time_limit, work] = add_budget_options(options, sampling.budget);
  work->only_if(without_optima, "without --optima");
  options.group("Optima");
  options.number("optima", "N", settings.optima, at_least(1),
                 "List instead the distinct results of N searches");
  for (Option* option : {&options.choice("method", settings.method, method_words(), "The solver"),
                         &options.output_table("write-partitions",
                                               "Write each node's community in every optimum")}) {
    option->only_if([&settings] { return settings.optima.has_value(); }, "with --optima");
  }
  add_truth_option(options, settings.truth_file);
  add_report_option(options);
}

/// Adds the scores of the partition, and its agreement with the truth if there is one.
void describe_partition(Outcome& outcome, std::string_view title, const Scores& scores,
                        const Partition& partition, const Partition& truth,
                        const SampleSettings& settings) {
  outcome.summary.merge(scores_summary(scores));
  outcome.text += std::format("{}: {}\n", title, scores_text(scores, settings.sampling.model));
  if (truth.empty()) return;
  const Agreement match = agreement(partition, truth);
  outcome.summary.set("agreement", agreement_summary(match));
  outcome.text += std::format("against {}: {}\n", settings.truth_file, agreement_text(match));
}

std::string_view stop_phrase(StopReason reason) {
  return reason == StopReason::interrupt ? "interrupted: " : "";
}

Outcome list_optima(const Network& network, const Partition& truth, const SampleSettings& settings,
                    const Job& job) {
  const SampleOptions& sampling = settings.sampling;
  const Optima optima = find_optima(network.graph,
                                    {.model = sampling.model,
                                     .constraints = {.spins = sampling.spins},
                                     .method = settings.method,
                                     .budget = sampling.budget,
                                     .run = sampling.run},
                                    settings.optima.value_or(1));
  std::vector<Scores> scores;
  std::vector<Table::Column> partitions;
  for (const Optimum& optimum : optima.distinct) {
    if (job.given("write-partitions")) {
      partitions.push_back(
          {std::format("optimum_{}", scores.size()), cells(optimum.partition, std::identity())});
    }
    scores.push_back(score(network.graph, optimum.partition, sampling.model));
  }
  Table::Integers numbers(scores.size());
  std::ranges::iota(numbers, 0);
  const auto frequency = [&](const Optimum& optimum) {
    return static_cast<double>(optimum.runs) / static_cast<double>(optima.runs);
  };
  Outcome outcome;
  outcome.table.add("optimum", std::move(numbers))
      .add("runs", cells(optima.distinct, &Optimum::runs))
      .add("frequency", cells(optima.distinct, frequency))
      .add("communities", cells(scores, [](const Scores& row) { return row.communities.size(); }))
      .add("energy", cells(optima.distinct, &Optimum::energy))
      .add("modularity", cells(scores, &Scores::modularity));
  outcome.extra_tables["write-partitions"] = node_table(network, std::move(partitions));
  outcome.subject = {.partition = optima.distinct[0].partition, .rows = outcome.table};
  describe_partition(outcome, "best", scores[0], optima.distinct[0].partition, truth, settings);
  outcome.summary.set("runs", optima.runs)
      .set("optima", scores.size())
      .set("work", optima.work)
      .set("stopped_by", stop_name(optima.stopped_by));
  outcome.text +=
      std::format("{}{} ended in {}; {} reached the best\n",
                  optima.stopped_by == StopReason::time_limit ? "out of time: "
                                                              : stop_phrase(optima.stopped_by),
                  counted(optima.runs, "run"), counted(scores.size(), "distinct partition"),
                  optima.runs_at_best);
  return outcome;
}

Table co_assignment_table(const Network& network, std::span<const CoAssignment> pairs) {
  Table table;
  table
      .add("from",
           cells(pairs, [&](const CoAssignment& pair) { return network.names[pair.first]; }))
      .add("to", cells(pairs, [&](const CoAssignment& pair) { return network.names[pair.second]; }))
      .add("co_assignment", cells(pairs, &CoAssignment::chance));
  if (const Layers* layers = network.graph.layers()) {
    const auto layer = [&](NodeId copy) { return network.layer_names[layers->layer_of(copy)]; };
    table
        .add("from_layer",
             cells(pairs, [&](const CoAssignment& pair) { return layer(pair.first); }))
        .add("to_layer",
             cells(pairs, [&](const CoAssignment& pair) { return layer(pair.second); }));
  }
  if (network.graph.kind() == GraphKind::bipartite) {
    table
        .add("from_side",
             cells(pairs, [&](const CoAssignment& pair) { return network.graph.side(pair.first); }))
        .add("to_side", cells(pairs, [&](const CoAssignment& pair) {
               return network.graph.side(pair.second);
             }));
  }
  return table;
}

Json sampling_summary(const Sampling& result) {
  Json trials = Json::array();
  for (const SpinTrial& trial : result.trials) {
    trials.push_back(Json()
                         .set("spins", trial.spins)
                         .set("temperature", trial.temperature)
                         .set("predictive_gain", trial.predictive_gain)
                         .set("structured", trial.structured));
  }
  const auto if_sampled = [&](auto value) {
    return result.samples > 0 ? std::optional(value) : std::nullopt;
  };
  return Json()
      .set("spins", if_sampled(result.spins))
      .set("temperature", if_sampled(result.temperature))
      .set("samples", result.samples)
      .set("mean_confidence", result.mean_confidence)
      .set("predictive_gain", if_sampled(result.diagnosis.predictive_gain))
      .set("structured", result.mean_confidence ? Json(result.diagnosis.structured) : Json())
      .set("chains.count", result.chains)
      .set("chains.sweeps", result.sweeps)
      .set("chains.agree", if_sampled(result.diagnosis.agree))
      .set("chains.overlap", if_sampled(result.diagnosis.overlap))
      .set("chains.spread", if_sampled(result.diagnosis.spread))
      .set("chains.r_hat", result.diagnosis.r_hat)
      .set("trials", trials)
      .set("trials_cut_short", result.trials_cut_short)
      .set("work", result.work)
      .set("stopped_by", stop_name(result.stopped_by))
      .set("seconds.solve", result.seconds);
}

std::string chains_text(const Sampling& result) {
  std::string text =
      std::format("{} of {} spins at T = {:.3g} in {:.3f} s, mean confidence {}\n",
                  counted(result.samples, "sample"), result.spins, result.temperature,
                  result.seconds, decimals(result.mean_confidence));
  text += result.diagnosis.agree
              ? std::format("the {} independent chains agree\n", result.chains)
              : std::format(
                    "the {} independent chains do not agree, so confidences are rough; more {} "
                    "will firm them up\n",
                    result.chains, result.stopped_by == StopReason::effort ? "--chains" : "time");
  if (result.trials_cut_short) {
    text += "stopped while choosing the number of spins; another number may fit better\n";
  }
  return text;
}

std::string sampling_text(const Sampling& result) {
  std::string text(stop_phrase(result.stopped_by));
  if (!result.mean_confidence) return text + "stopped too soon for confidences\n";
  text += result.samples > 0 ? chains_text(result)
                             : "each component is one community, so there is nothing to sample\n";
  if (!result.diagnosis.structured) {
    text +=
        "the samples show no structure: they predict links no better than chance, so do not rely "
        "on these communities\n";
  }
  return text;
}

Outcome sample_nodes(const Network& network, const Partition& truth,
                     const std::vector<std::string>& labels, const SampleSettings& settings) {
  const Sampling result = sample(network.graph, settings.sampling);
  Outcome outcome;
  outcome.table = node_table(network, {{"community", label_cells(result.consensus, labels)},
                                       {"confidence", result.confidence},
                                       {"runner_up", label_cells(result.runner_up, labels)}});
  outcome.extra_tables["co-assignment"] = co_assignment_table(network, result.pairs);
  outcome.subject = {.partition = result.consensus, .labels = labels};
  if (result.mean_confidence) outcome.subject.confidence = result.confidence;
  describe_partition(outcome, labels.empty() ? "consensus" : settings.partition_file,
                     score(network.graph, result.consensus, settings.sampling.model),
                     result.consensus, truth, settings);
  outcome.summary.merge(sampling_summary(result));
  outcome.text += sampling_text(result);
  return outcome;
}

Outcome run_sample(SampleSettings& settings, Job& job) {
  const Network& network = job.read_network(settings.graph);
  const Partition truth = read_truth(job, network, settings.truth_file);
  NodeLabels given;
  if (!settings.partition_file.empty())
    given = read_partition(job, network, settings.partition_file);
  settings.sampling.partition = std::move(given.labels);
  if (job.given("co-assignment")) {
    settings.sampling.pairs = settings.all_pairs ? PairChoice::all : PairChoice::edges;
  }
  settle_resolution(job, network.graph, settings.sampling.model);
  settle_coupling(job, network.graph, settings.sampling.model);
  settings.sampling.run = job.start_search();
  Outcome outcome = settings.optima ? list_optima(network, truth, settings, job)
                                    : sample_nodes(network, truth, given.texts, settings);
  outcome.summary.set("model", model_name(network.graph, settings.sampling.model));
  report_layers(job, network, outcome.subject.partition, given.texts, outcome);
  return outcome;
}

}  // namespace

Command sample_command() {
  return {{.name = "sample",
           .purpose = "Say how sure each node's community is",
           .output = MainOutput::nodes,
           .rows_with = "optima",
           .examples = {{"Each node's community, confidence and runner-up", "data/karate.edges"},
                        {"The confidence in your own partition",
                         "data/karate.edges data/karate.labels"},
                        {"Also the chance that each edge lies inside a community",
                         "data/lesmis.csv --co-assignment edges.tsv"},
                        {"The distinct results of 50 quick searches",
                         "data/lesmis.csv --optima 50 --effort fast"}}},
          declare_sample,
          run_sample};
}

}  // namespace spinodal
