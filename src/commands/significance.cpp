#include "spinodal/significance.hpp"

#include <format>

#include "commands/commands.hpp"
#include "frontend/options/option_groups.hpp"
#include "frontend/results/report.hpp"
#include "frontend/results/results.hpp"
#include "frontend/words.hpp"
#include "text/numbers.hpp"

namespace spinodal {
namespace {

struct SignificanceSettings {
  GraphSource graph;
  SignificanceOptions test;
  std::optional<std::uint32_t> rewirings;
};

void declare_significance(OptionSet& options, SignificanceSettings& settings) {
  add_graph_options(options, settings.graph);
  add_model_options(options, settings.test.model);
  options.group("Test");
  options.number("alpha", "P", settings.test.alpha, {.low = 1e-6, .high = 1, .excludes_high = true},
                 "The level of significance");
  options
      .number("rewirings", "N", settings.rewirings, at_least(1),
              "Random graphs to search (default: 99, fewer on large graphs)")
      .only_if([&settings] { return !settings.test.budget.work; }, "without --work");
  add_budget_options(options, settings.test.budget);
  options.group("Tables");
  options.output_table("partition", "Write each node's community");
  add_report_option(options);
}

Table significance_table(const Significance& result, const Scores& scores) {
  using Row = CommunitySignificance;
  const std::vector<Row>& rows = result.communities;
  Table table;
  table.add("community", cells(scores.communities, &CommunityScores::label))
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

std::string graph_verdict(const Significance& result, double alpha) {
  const std::size_t rewirings = result.null_energies.size();
  const double least_p = 1 / static_cast<double>(rewirings + 1);
  std::string text = counted(rewirings, "rewiring");
  if (result.null_mean && result.null_deviation) {
    text +=
        std::format(": H = {:.8g}, deviation {:.3g}", *result.null_mean, *result.null_deviation);
  }
  if (result.z) text += std::format(", z = {:.2f}", *result.z);
  text += std::format(", p = {:.3g}{}\n", result.p_value,
                      result.p_value == least_p ? ", the least that so many can show" : "");
  if (least_p > alpha)
    return text + std::format("too few rewirings to judge at {}\n", real_text(alpha));
  return text + std::format("the structure is {} at {}\n",
                            result.significant ? "significant" : "not significant",
                            real_text(alpha));
}

Outcome run_significance(SignificanceSettings& settings, Job& job) {
  const Network& network = job.read_network(settings.graph);
  const Graph& graph = network.graph;
  SignificanceOptions options = settings.test;
  if (settings.rewirings) options.budget.work = std::uint64_t{1} + *settings.rewirings;
  options.run = job.start_search();
  const Significance result = significance(graph, options);
  const Scores scores = score(graph, result.partition, options.model);
  const auto significant = static_cast<std::size_t>(
      std::ranges::count(result.communities, true, &CommunitySignificance::significant));
  if (graph.links().weighted() || graph.kind() == GraphKind::directed) {
    job.note("log10_p counts linked pairs, whatever their weight or direction; p_value uses both");
  }

  Outcome outcome{.table = significance_table(result, scores)};
  outcome.subject = {.partition = result.partition, .rows = outcome.table};
  outcome.extra_tables["partition"] =
      node_table(network, {{"community", cells(result.partition, std::identity())}});
  outcome.summary.set("model", model_name(graph, options.model))
      .merge(scores_summary(scores))
      .set("z", result.z)
      .set("p_value", result.p_value)
      .set("significant", result.significant)
      .set("significant_communities", significant)
      .set("rewirings", result.null_energies.size())
      .set("null.mean", result.null_mean)
      .set("null.deviation", result.null_deviation)
      .set("null.energies", result.null_energies)
      .set("work_per_graph", result.work_per_graph)
      .set("work", result.work)
      .set("stopped_by", stop_name(result.stopped_by))
      .set("seconds.solve", result.seconds);
  outcome.text = scores_text(scores, options.model) + "\n" + graph_verdict(result, options.alpha) +
                 std::format("significant alone: {} of {}\n", significant,
                             counted(result.communities.size(), "community")) +
                 work_text(result.stopped_by, result.seconds, result.work);
  return outcome;
}

}  // namespace

Command significance_command() {
  return {{.name = "significance",
           .purpose = "Test whether the communities are more than chance",
           .examples = {{"A row a community, and a verdict on the whole", "data/karate.edges"},
                        {"A finer p-value, keeping the partition that was tested",
                         "data/karate.edges --rewirings 999 --partition tested.tsv"}},
           .spreads_over_ranks = true},
          declare_significance,
          run_significance};
}

}  // namespace spinodal
