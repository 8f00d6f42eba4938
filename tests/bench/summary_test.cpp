#include "bench/summary.hpp"

#include "bench/statistics.hpp"
#include "support/catch.hpp"

namespace spinodal::test {
namespace {

/// Two graphs, by "ours" and the baseline "theirs", with three seeds.
struct KnownRuns {
  bench::Plan plan{.graphs = {{.name = "one", .best_known = 0.5000004}, {.name = "two"}},
                   .methods = {{"ours"}, {"theirs"}},
                   .seeds = {1, 2, 3},
                   .baseline = "theirs"};
  std::vector<bench::RunRecord> records;

  void add(const std::vector<std::array<double, 2>>& trace, int copies = 1) {
    for (int copy = 0; copy < copies; ++copy) {
      records.push_back({.run = records.size(),
                         .status = "ok",
                         .measures = {.modularity = trace.back()[1], .seconds = trace.back()[0]},
                         .trace = trace});
    }
  }
};

double first_real(const Table& table, const std::string& name) {
  return std::get<Table::Reals>(
      std::ranges::find(table.columns(), name, &Table::Column::name)->cells)[0];
}

}  // namespace

TEST_CASE("a summary gives medians, times to targets and geometric means of ratios") {
  KnownRuns runs;
  runs.add({{1, 0.4}, {5, 0.5}});
  runs.add({{2, 0.45}, {7, 0.5}});
  runs.add({{6, 0.3}});
  runs.add({{20, 0.4}}, 3);
  runs.add({{1, 0.2}, {30, 0.8}}, 3);
  runs.add({{1000, 0.1}}, 3);
  const auto summaries = bench::summarize(runs.plan, runs.records);
  REQUIRE(summaries.size() == 4);
  CHECK(summaries[0].measures.seconds == 6);
  CHECK(summaries[0].modularity_worst == 0.3);
  CHECK(summaries[0].best_known_share == near(2.0 / 3));
  CHECK(summaries[0].seconds_to_best_known == 7);
  CHECK(summaries[0].modularity_gain == near(0.1));
  CHECK(summaries[0].seconds_to_baseline == 2);
  CHECK(std::isinf(summaries[1].seconds_to_best_known));
  CHECK(std::isnan(summaries[2].best_known_share));
  const Table methods = bench::methods_table(runs.plan, summaries);
  CHECK(first_real(methods, "time_to_baseline_ratio") == near(0.01));
  CHECK(first_real(methods, "seconds_ratio") == near(std::sqrt(0.3 * 0.03)));
}

TEST_CASE("a graph on which a method finds nothing lowers its mean modularity") {
  CHECK(bench::arithmetic_mean({0.6, 0, bench::undefined}) == near(0.3));
}

TEST_CASE("a baseline that never finished gives no ratios") {
  KnownRuns runs;
  runs.add({{1, 0.4}}, 3);
  runs.records.push_back({.run = 3, .status = "timeout"});
  const auto summaries = bench::summarize(runs.plan, runs.records);
  CHECK(summaries.at(1).status == "timeout");
  CHECK(std::isnan(summaries[0].seconds_ratio));
  CHECK(std::isnan(summaries[0].seconds_to_baseline));
}

}  // namespace spinodal::test
