#include "spinodal/significance.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <ranges>
#include <utility>

#include "commands/commands.hpp"
#include "frontend/label_files.hpp"
#include "frontend/options/option_groups.hpp"
#include "frontend/results/report.hpp"
#include "frontend/results/results.hpp"
#include "frontend/results/scale_results.hpp"
#include "frontend/words.hpp"
#include "text/join.hpp"
#include "text/numbers.hpp"

namespace spinodal {
namespace {

struct SignificanceSettings {
  GraphSource graph;
  std::string partition_file;
  SignificanceOptions test;
  std::optional<std::uint32_t> rewirings;
};

void declare_significance(OptionSet& options, SignificanceSettings& settings) {
  add_graph_options(options, settings.graph);
  options
      .input_file("partition", settings.partition_file,
                  "A table of nodes and their labels to test (default: search for one)")
      .positional();
  add_model_options(options, settings.test.model);
  options.group("Test");
  options.number("alpha", "P", settings.test.alpha, {.low = 1e-6, .high = 1, .excludes_high = true},
                 "The level of significance");
  options
      .number("rewirings", "N", settings.rewirings, at_least(1),
              "Random graphs to search (default: 99, fewer on large graphs)")
      .only_if([&settings] { return !settings.test.budget.work; }, "without --work");
  options
      .flag("correlations", settings.test.correlations,
            "Whether the weights are correlations (default: judged from them)")
      .negated_by("no-correlations");
  options.number("communities", "K", settings.test.communities, at_least(1),
                 "Search every graph for exactly K communities");
  add_budget_options(options, settings.test.budget);
  options.group("Tables");
  options.output_table("write-partition", "Write each node's community");
  add_report_option(options);
}

Table significance_table(const Significance& result, const std::vector<std::string>& texts) {
  const Scores& scores = result.scores;
  const auto labels = scores.communities | std::views::transform(&CommunityScores::label) |
                      std::ranges::to<Partition>();
  using Row = CommunitySignificance;
  const std::vector<Row>& rows = result.communities;
  Table table;
  table.add("community", label_cells(labels, texts))
      .add("size", cells(scores.communities, &CommunityScores::size))
      .add("inner", cells(scores.communities, &CommunityScores::inner))
      .add("links", cells(rows, &Row::links))
      .add("expected_links", cells(rows, &Row::expected_links))
      .add("log10_p_fixed", cells(rows, [](const Row& row) { return row.fixed.log10; }))
      .add("log10_p", cells(rows, &Row::log10_p))
      .add("log10_p_error", cells(rows, [](const Row& row) { return row.fixed.error; }))
      .add("p_value", cells(rows, &Row::p_value))
      .add("significant", cells(rows, &Row::significant));
  return table;
}

std::string null_name(const Graph& graph, NullKind kind) {
  if (kind == NullKind::cloud) return "gaussian cloud";
  if (kind == NullKind::correlations) return "correlations";
  if (kind == NullKind::thresholded_correlations) return "thresholded correlations";
  return graph_form(graph) + (kind == NullKind::degrees ? " degrees" : " strengths");
}

std::string null_phrase(const Graph& graph, NullKind kind) {
  if (kind == NullKind::cloud)
    return "neighbour graphs of one Gaussian cloud with the same covariance";
  if (kind == NullKind::correlations) {
    return "random correlation matrices with the same common factor and eigenvalues";
  }
  if (kind == NullKind::thresholded_correlations) {
    return "thresholded correlations of noise with the same weights and similar strengths";
  }
  std::vector<std::string_view> kept;
  if (graph.kind() == GraphKind::bipartite) kept.emplace_back("sides");
  if (graph.kind() == GraphKind::directed) kept.emplace_back("reciprocity");
  if (graph.is_signed()) kept.emplace_back("signs");
  kept.emplace_back("degrees");
  if (kind == NullKind::strengths) kept.append_range(std::array{"weights", "strengths"});
  const std::string_view last = kept.back();
  kept.pop_back();
  return std::format("random graphs with the same {}{}{}", joined(kept, ", "),
                     kept.empty() ? "" : " and ", last);
}

/// What beats that null without having groups.
std::string_view groupless_example(NullKind kind) {
  if (kind == NullKind::cloud) return "a curved or evenly filled cloud";
  if (kind == NullKind::correlations) return "variables along a gradient";
  return "a lattice or the neighbour graph of one shapeless cloud";
}

/// One sentence that says what was tested, and what the test can show.
std::string verdict(const Graph& graph, const Significance& result, bool given, double alpha) {
  const std::string null = null_phrase(graph, result.null_kind);
  const std::size_t draws = result.null_energies.size();
  // More random graphs could matter only if none so far has done as well.
  if (result.p_value > alpha && result.p_value <= 1 / static_cast<double>(draws + 1)) {
    return std::format("No verdict: {} of the {} cannot give a p-value as low as {}.", draws, null,
                       real_text(alpha));
  }
  const std::string comparison = std::format(
      "{}{} (p = {:.3g})", given ? "what a search finds in " : "", null, result.p_value);
  const std::string_view subject = given ? "this partition" : "the graph";
  if (!result.significant) {
    return std::format("Not significant at {}: {} is not clearly more modular than {}.",
                       real_text(alpha), subject, comparison);
  }
  return std::format(
      "Significant at {}: {} is more modular than {}, which does not by itself show separate "
      "groups, since {} can be too.",
      real_text(alpha), subject, comparison, groupless_example(result.null_kind));
}

std::string null_text(const Significance& result) {
  std::string text = counted(result.null_energies.size(), "random graph");
  if (result.null_mean && result.null_deviation) {
    text +=
        std::format(": H = {:.8g}, deviation {:.3g}", *result.null_mean, *result.null_deviation);
  }
  if (result.z) text += std::format(", z = {:.2f}", *result.z);
  return text;
}

Outcome run_significance(SignificanceSettings& settings, Job& job) {
  const Network& network = job.read_network(settings.graph);
  const Graph& graph = network.graph;
  const bool given = !settings.partition_file.empty();
  NodeLabels file = given ? read_partition(job, network, settings.partition_file) : NodeLabels();
  SignificanceOptions options = settings.test;
  options.partition = std::move(file.labels);
  options.draw_cloud = job.context().draw_cloud;
  if (settings.rewirings) options.budget.work = std::uint64_t{1} + *settings.rewirings;
  settle_resolution(job, graph, options.model);
  options.run = job.start_search();
  const Significance result = significance(graph, options);

  const auto significant = static_cast<std::size_t>(
      std::ranges::count(result.communities, true, &CommunitySignificance::significant));
  const std::string sentence = verdict(graph, result, given, options.alpha);
  Outcome outcome{.table = significance_table(result, file.texts)};
  outcome.subject = {.partition = result.partition, .labels = file.texts, .rows = outcome.table};
  outcome.extra_tables["write-partition"] =
      node_table(network, {{"community", label_cells(result.partition, file.texts)}});
  outcome.summary.set("model", model_name(graph, options.model))
      .merge(scores_summary(result.scores))
      .set("verdict", sentence)
      .set("tested_energy", result.energy)
      .set("z", result.z)
      .set("p_value", result.p_value)
      .set("significant", result.significant)
      .set("significant_communities", significant)
      .set("rewirings", result.null_energies.size())
      .set("null.kind", null_name(graph, result.null_kind))
      .set("null.mean", result.null_mean)
      .set("null.deviation", result.null_deviation)
      .set("null.energies", result.null_energies)
      .set("work_per_graph", result.work_per_graph)
      .set("work", result.work)
      .set("stopped_by", stop_name(result.stopped_by))
      .set("seconds.solve", result.seconds);
  outcome.text = std::format("{}\n{}\n{}\nsignificant alone: {} of {}\n{}",
                             scores_text(result.scores, options.model), null_text(result), sentence,
                             significant, counted(result.communities.size(), "community"),
                             work_text(result.stopped_by, result.seconds, result.work));
  return outcome;
}

}  // namespace

Command significance_command() {
  return {{.name = "significance",
           .purpose = "Test whether the communities are more than chance",
           .examples = {{"A row a community, and a verdict on the whole", "data/karate.edges"},
                        {"Test a partition of your own", "data/karate.edges data/karate.labels"},
                        {"A finer p-value, keeping the partition that was tested",
                         "data/karate.edges --rewirings 999 --write-partition tested.tsv"}},
           .spreads_over_ranks = true},
          declare_significance,
          run_significance};
}

}  // namespace spinodal
