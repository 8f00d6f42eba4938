#include <cmath>

#include "bench/paired.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"

namespace spinodal::test {
namespace {

using ReplicateCells = std::vector<std::string>;

/// Four replicates by two methods with two seeds. Each number is a modularity, or a timeout.
struct ReplicatedRuns {
  bench::Plan plan{
      .graphs = {}, .methods = {{"ours"}, {"theirs"}}, .seeds = {1, 2}, .baseline = "theirs"};
  std::vector<bench::GraphSummary> summaries;

  ReplicatedRuns() {
    constexpr double timeout = bench::undefined;
    for (std::size_t replicate = 0; replicate < 4; ++replicate)
      plan.graphs.push_back({.name = "g", .replicates = 4, .replicate = replicate});
    std::vector<bench::RunRecord> records;
    for (const double modularity : {0.1, 0.3, 0.2, 0.2,  //
                                    0.4, 0.4, 0.1, 0.1,  //
                                    0.5, 0.7, 0.7, 0.7,  //
                                    0.8, 0.8, timeout, timeout}) {
      records.push_back({.run = records.size(),
                         .status = std::isnan(modularity) ? "timeout" : "ok",
                         .measures = {.modularity = modularity, .seconds = modularity}});
    }
    summaries = bench::summarize(plan, records);
  }
};

}  // namespace

TEST_CASE("an estimate has the deviation and the interval of the tables") {
  const bench::Estimate estimate = bench::estimate_mean({1, 2, 3, 4, 5, bench::undefined});
  CHECK(estimate.deviation == near(std::sqrt(2.5)));
  CHECK(estimate.high == Approx(3 + 2.776445 * std::sqrt(0.5)));
  CHECK(bench::estimate_mean({0.1, 0.1, 0.1}).deviation == 0);
  CHECK(std::isnan(bench::estimate_mean({1}).low));
}

TEST_CASE("replicates count once each, however many seeds they have, and failures show") {
  const ReplicatedRuns runs;
  const auto pooled = bench::pool_replicates(runs.plan, runs.summaries);
  REQUIRE(pooled.size() == 2);
  CHECK(pooled[0].runs == 8);
  CHECK(pooled[0].modularity_worst == 0.1);
  const Table table =
      bench::rounded_table(bench::sampled_results(runs.plan, pooled), {"modularity"});
  const auto cell = [&](std::size_t column) {
    return std::get<Table::Texts>(table.columns().at(column).cells).at(0);
  };
  CHECK(cell(1) == "0.5000 ± 0.2582");
  CHECK(cell(2) == "0.3333 ± 0.3215 (n = 3)");
  CHECK(cell(3) == "4 graphs");
}

TEST_CASE("methods are paired on the graphs that both finished") {
  const ReplicatedRuns runs;
  const auto results = bench::compare_in_pairs(runs.plan, runs.summaries);
  REQUIRE(results.size() == 4);
  const bench::PairedResult& result = results[0];
  CHECK((result.score == "modularity" && result.against == 1 && !result.graph));
  CHECK((result.wins == 1 && result.ties == 1 && result.losses == 1));
  CHECK(result.difference.mean == near(0.2 / 3));
  CHECK(result.difference.low == Approx(0.2 / 3 - 4.302653 * 0.2081666 / std::sqrt(3)));
  CHECK(results[2].graph == 0);
}

TEST_CASE("replicates are the graphs that generate draws from rising seeds") {
  const Sandbox box;
  box.write("plan.toml", R"(
    replicates = 3
    methods = [{ method = "anneal", effort = "fast", name = "a_1" }, "igraph-fastgreedy"]
    graphs = [{ generate = "planted", name = "p", nodes = 60, degree = 5, mixing = [0.2, 0.4], seed = 7 },
              "data/karate.edges"])");
  const std::string bench = "spinodal bench plan.toml -o out --summary s.json --write-table t.tex";
  const Finished run = box.run(bench);
  CHECK_THAT(run.err, mentions("AMI against a_1, graph by graph"));
  const Finished runs = box.run("cat out/runs.tsv");
  CHECK(runs.column("solver_seed") == ReplicateCells(14, "1"));
  CHECK(runs.column("graph_seed") ==
        ReplicateCells{"7", "7", "8", "8", "9", "9", "10", "10", "11", "11", "12", "12", "", ""});
  const Finished again = box.run(
      "spinodal generate planted --nodes 60 --degree 5 --mixing 0.4 --seed 12 | "
      "spinodal compare - --methods igraph-fastgreedy");
  CHECK(again.number("modularity") == near(runs.number("modularity", 11)));

  const Finished summary = box.run("cat out/summary.tsv");
  CHECK(summary.column("samples") == ReplicateCells{"3", "3", "3", "3", "1", "1"});
  CHECK(summary.column("spread_over")[4] == "seeds");
  CHECK(3 * summary.number("ami_mean") ==
        near(runs.number("ami", 0) + runs.number("ami", 2) + runs.number("ami", 4)));
  CHECK(summary.number("ami_sd") > 0);
  CHECK(box.json("s.json")["varied.0.column"].text() == "mixing");
  CHECK(box.json("s.json")["paired.0.graphs"].number() == 7);
  const Finished energies = box.run("awk -F'\\t' 'NR == 1 || $4 == \"energy\"' out/paired.tsv");
  CHECK(energies.number("difference") > 0);
  CHECK(energies.number("losses") > energies.number("wins"));
  CHECK_THAT(box.read("t.tex"), mentions("p mixing=0.2 & a\\_1 & ") && mentions(" $\\pm$ "));
  CHECK_THAT(box.run(bench).err, mentions("14 of them earlier"));
}

TEST_CASE("compare rounds its runs into a table") {
  const Sandbox box;
  const std::string compare =
      "spinodal compare data/davis.tsv --bipartite --methods anneal,igraph-louvain ";
  REQUIRE(box.run(compare + "--write-table t.md --table-scores modularity,energy").status == 0);
  CHECK_THAT(box.read("t.md"),
             mentions("| anneal | 0.3455 ± 0.0000 | −30.7528 ± 0.0000 | 3 seeds |") &&
                 mentions("| igraph-louvain | unsupported |"));
  CHECK_THAT(box.run(compare + "--write-table t.md --table-scores Q").err,
             mentions("no score 'Q'"));
  CHECK_THAT(box.run("spinodal bench plan.toml -o t.tex").err, mentions("--write-table t.tex"));
}

}  // namespace spinodal::test
