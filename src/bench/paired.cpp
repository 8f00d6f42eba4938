#include "bench/paired.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "bench/columns.hpp"

namespace spinodal::bench {
namespace {

/// With more methods than this, as in a sweep, each is compared with the reference alone.
constexpr std::size_t most_methods_in_all_pairs = 20;
/// Scores this close, relative to their size, differ only by the order of their sums.
constexpr double tie_tolerance = 1e-9;

enum class Better { higher, lower };

struct PairedScore {
  std::string_view name;
  Better better;
};

constexpr auto paired_scores = std::to_array<PairedScore>({
    {"modularity", Better::higher},
    {"energy", Better::lower},
    {"description_length", Better::lower},
    {"nmi", Better::higher},
    {"ami", Better::higher},
    {"ari", Better::higher},
    {"seconds", Better::lower},
});

bool share_a_model(const PlanMethod& first, const PlanMethod& second) {
  const auto value = [](const PlanMethod& method, const char* key) {
    return method.settings.contains(key) ? method.settings.at(key).text : "";
  };
  return std::ranges::all_of(
      std::array{"null", "resolution", "negative-resolution"},
      [&](const char* key) { return value(first, key) == value(second, key); });
}

std::vector<std::pair<std::size_t, std::size_t>> method_pairs(const Plan& plan) {
  std::vector<std::size_t> order{reference_method(plan)};
  for (std::size_t method = 0; method < plan.methods.size(); ++method) {
    if (method != order.front()) order.push_back(method);
  }
  std::vector<std::pair<std::size_t, std::size_t>> pairs;
  const std::size_t opponents = order.size() <= most_methods_in_all_pairs ? order.size() : 1;
  for (std::size_t against = 0; against < opponents; ++against) {
    for (std::size_t method = against + 1; method < order.size(); ++method)
      pairs.emplace_back(order[method], order[against]);
  }
  return pairs;
}

/// For each graph, the mean scores of each method.
using MeansByGraph = std::span<const std::vector<Measures>>;

void tally_differences(MeansByGraph graphs, const PairedScore& score, PairedResult& result) {
  const auto member = find_measure(score.name)->member;
  std::vector<double> differences;
  for (const std::vector<Measures>& means : graphs) {
    const double own = means[result.method].*member;
    const double other = means[result.against].*member;
    if (std::isnan(own - other)) continue;
    const bool is_tie =
        std::abs(own - other) <= tie_tolerance * std::max(std::abs(own), std::abs(other));
    const bool is_win = (own > other) == (score.better == Better::higher);
    ++(is_tie ? result.ties : is_win ? result.wins : result.losses);
    differences.push_back(is_tie ? 0 : own - other);
  }
  result.difference = estimate_mean(std::move(differences));
}

}  // namespace

std::size_t reference_method(const Plan& plan) {
  const auto baseline = std::ranges::find(plan.methods, plan.baseline, &PlanMethod::name);
  return baseline == plan.methods.end() ? 0
                                        : static_cast<std::size_t>(baseline - plan.methods.begin());
}

std::vector<PairedResult> compare_in_pairs(const Plan& plan,
                                           const std::vector<GraphSummary>& summaries) {
  std::vector means(plan.graphs.size(), std::vector<Measures>(plan.methods.size()));
  for (const GraphSummary& summary : summaries)
    means[summary.graph][summary.method] = combine(summary.samples, arithmetic_mean);
  const auto pairs = method_pairs(plan);
  std::vector<PairedResult> results;
  const auto compare_on = [&](std::optional<std::size_t> setting, MeansByGraph graphs) {
    for (const auto& [method, against] : pairs) {
      for (const PairedScore& score : paired_scores) {
        if (score.name == "energy" && !share_a_model(plan.methods[method], plan.methods[against]))
          continue;
        PairedResult result{setting, method, against, score.name};
        tally_differences(graphs, score, result);
        if (result.difference.count > 0) results.push_back(result);
      }
    }
  };
  compare_on(std::nullopt, means);
  for (std::size_t first = 0; first < means.size(); first += plan.graphs[first].replicates) {
    const std::size_t count = plan.graphs[first].replicates;
    if (count > 1) compare_on(first, MeansByGraph(means).subspan(first, count));
  }
  return results;
}

Table paired_table(const Plan& plan, const std::vector<PairedResult>& results) {
  using Row = PairedResult;
  return Columns(results)
      .text("graph",
            [&](const Row& row) { return row.graph ? plan.graphs[*row.graph].name : "(all)"; })
      .text("method", [&](const Row& row) { return plan.methods[row.method].name; })
      .text("against", [&](const Row& row) { return plan.methods[row.against].name; })
      .text("score", &Row::score)
      .integer("graphs", [](const Row& row) { return row.difference.count; })
      .integer("wins", &Row::wins)
      .integer("ties", &Row::ties)
      .integer("losses", &Row::losses)
      .real("difference", [](const Row& row) { return row.difference.mean; })
      .real("low", [](const Row& row) { return row.difference.low; })
      .real("high", [](const Row& row) { return row.difference.high; })
      .table();
}

}  // namespace spinodal::bench
