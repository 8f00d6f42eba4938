#include "bench/rounded_table.hpp"

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <format>
#include <ranges>

#include "bench/columns.hpp"
#include "io/stream/text.hpp"

namespace spinodal::bench {
namespace {

int decimals_for(const MeasureField& field, const Estimate& estimate) {
  constexpr int decimals_of_fractions = 4;
  constexpr int most_decimals = 12;
  const std::string_view name = field.name;
  if (name.starts_with("modularity") || name.starts_with("conductance") ||
      io::is_among(name, "nmi ami ari vi")) {
    return decimals_of_fractions;
  }
  if (field.whole) return 1;
  // Methods may differ only in the later digits of these two.
  const int digits = io::is_among(name, "energy description_length") ? 6 : 3;
  const double size = std::fmax(std::abs(estimate.mean), estimate.deviation);
  const int leading = size > 0 ? static_cast<int>(std::floor(std::log10(size))) : 0;
  return std::clamp(digits - 1 - leading, 0, most_decimals);
}

/// With a true minus sign, and none on a zero.
std::string fixed_text(double number, int decimals) {
  const std::string digits = std::format("{:.{}f}", std::abs(number), decimals);
  return number < 0 && digits.find_first_not_of("0.") != std::string::npos ? "−" + digits : digits;
}

/// A mean of fewer samples than were planned says so.
std::string mean_cell(const SampledResult& result, const MeasureField& field) {
  if (result.samples.empty()) return result.status;
  const Estimate estimate = estimate_mean(measure_values(result.samples, field));
  if (estimate.count == 0) return "";
  const int decimals = decimals_for(field, estimate);
  std::string cell = fixed_text(estimate.mean, decimals);
  if (estimate.count > 1) cell += " ± " + fixed_text(estimate.deviation, decimals);
  if (estimate.count < result.planned) cell += std::format(" (n = {})", estimate.count);
  return cell;
}

std::string spread_cell(const SampledResult& result) {
  return std::format("{} {}{}", result.planned, result.over_graphs ? "graph" : "seed",
                     result.planned == 1 ? "" : "s");
}

std::string title_of(std::string name) {
  if (io::is_among(name, "nmi ami ari vi")) return boost::to_upper_copy(name);
  std::ranges::replace(name, '_', ' ');
  return name;
}

std::vector<std::string> usual_scores(const std::vector<SampledResult>& results) {
  const bool has_truth = std::ranges::any_of(results, [](const SampledResult& result) {
    return !result.samples.empty() && !std::isnan(result.samples.front().ami);
  });
  if (has_truth) return {"communities", "modularity", "ami", "seconds"};
  return {"communities", "modularity", "seconds"};
}

Table graphs_by_methods(const std::vector<SampledResult>& results, const MeasureField& field) {
  using Row = std::span<const SampledResult>;
  const auto same_graph = [](const auto& one, const auto& other) {
    return one.graph == other.graph;
  };
  const std::vector<Row> rows(std::from_range, results | std::views::chunk_by(same_graph));
  std::vector<std::string> methods;
  for (const SampledResult& result : results) {
    if (!std::ranges::contains(methods, result.method)) methods.push_back(result.method);
  }
  Columns columns(rows);
  columns.text("graph", [](Row row) { return row.front().graph; });
  for (const std::string& method : methods) {
    columns.text(method, [&](Row row) {
      const auto result = std::ranges::find(row, method, &SampledResult::method);
      return result == row.end() ? "" : mean_cell(*result, field);
    });
  }
  return columns
      .text(title_of(field.name) + ", mean ± SD of",
            [](Row row) { return spread_cell(row.front()); })
      .table();
}

}  // namespace

Table rounded_table(const std::vector<SampledResult>& results, std::vector<std::string> scores) {
  if (scores.empty()) scores = usual_scores(results);
  const bool has_graphs = !results.empty() && !results.front().graph.empty();
  if (has_graphs && scores.size() == 1) return graphs_by_methods(results, *find_measure(scores[0]));
  Columns columns(results);
  if (has_graphs) columns.text("graph", &SampledResult::graph);
  columns.text("method", &SampledResult::method);
  for (const std::string& score : scores) {
    columns.text(title_of(score), [&](const SampledResult& result) {
      return mean_cell(result, *find_measure(score));
    });
  }
  return columns.text("mean ± SD of", spread_cell).table();
}

}  // namespace spinodal::bench
