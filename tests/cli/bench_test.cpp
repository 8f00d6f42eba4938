#include <algorithm>
#include <csignal>
#include <map>
#include <thread>

#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/program.hpp"

namespace spinodal::test {
namespace {

using BenchCells = std::vector<std::string>;

Finished table_in(const Sandbox& box, const std::string& name) {
  return {0, box.read(name), ""};
}

std::map<std::string, std::string> stored_runs(const Sandbox& box) {
  std::map<std::string, std::string> runs;
  if (!box.has("out/runs")) return runs;
  for (const auto& entry : std::filesystem::directory_iterator(box.path("out/runs"))) {
    if (entry.path().extension() == ".json") runs[entry.path()] = box.read(entry.path());
  }
  return runs;
}

const std::string barbell_plan = "graphs = ['b.edges']\nmethods = ['anneal', 'igraph-leiden']\n";

}  // namespace

TEST_CASE("bench runs globs and sweeps, and goes on past a bad graph") {
  const Sandbox box;
  box.write_edges("b.edges", barbell);
  box.write_groups("b.labels", "ab|cd|ef");
  box.write("bad.edges", "a b 1\nb c nan\n");
  box.write("plan.toml", R"(
    baseline = "igraph-louvain"
    methods = ["anneal", "igraph-louvain"]
    [[graphs]]
    path = "*.edges"
    truth = "{name}.labels"
    best_known = 0.357143
    [[graphs]]
    generate = "ring"
    groups = [3, 4])");
  const Finished run = box.run("cd data && spinodal bench ../plan.toml -o ../out --jobs 2");
  REQUIRE(run.status == 0);
  CHECK(run.out.empty());
  const Finished runs = table_in(box, "out/runs.tsv");
  CHECK(runs.column("graph") == BenchCells{"b", "b", "bad", "bad", "ring groups=3", "ring groups=3",
                                           "ring groups=4", "ring groups=4"});
  CHECK(runs.number("ari", 0) == Approx(8.0 / 33));
  CHECK(runs.column("status")[2] == "unreadable");
  CHECK_THAT(runs.column("note")[2], mentions("bad.edges:2"));
  CHECK((runs.number("groups", 7) == 4 && runs.number("nmi", 7) == 1));
  CHECK(table_in(box, "out/summary.tsv").number("best_known_share") == 1);
  CHECK(table_in(box, "out/methods.tsv").number("reached_baseline") == 3);

  box.write_edges("bad.edges", "ab bc");
  REQUIRE(box.run("spinodal bench plan.toml -o out --summary s.json").status == 0);
  CHECK(box.json("s.json")["runs.resumed"].number() == 6);
  CHECK(table_in(box, "out/runs.tsv").column("status") == BenchCells(8, "ok"));
}

TEST_CASE("a plan's options reach the runs") {
  const Sandbox box;
  box.write_edges("b.edges", barbell);
  box.write("plan.toml", R"(
    seeds = [7]
    resolution = [0.25, 4]
    graphs = [{ path = "b.edges", columns = [1, 2] }]
    methods = ["igraph-leiden", { method = "anneal", resolution = 2.5, threads = 1 }])");
  const Finished run = box.run("spinodal bench plan.toml");
  CHECK(run.column("method") == BenchCells{"igraph-leiden resolution=0.25",
                                           "igraph-leiden resolution=4",
                                           "anneal resolution=2.5 threads=1"});
  CHECK(run.column("communities") == BenchCells{"1", "6", "4"});
  CHECK(run.column("solver_seed") == BenchCells(3, "7"));
}

TEST_CASE("a killed bench resumes without losing or repeating a run") {
  const int signal = GENERATE(SIGKILL, SIGINT);
  const Sandbox box;
  box.write("plan.toml", R"(
    seeds = 8
    graphs = ["data/karate.edges"]
    methods = [{ method = "igraph-louvain", time-limit = 0.02 }, "anneal"])");
  Running first = box.start("exec spinodal bench plan.toml -o out");
  for (int wait = 0; wait < 30'000 && stored_runs(box).size() < 2; ++wait) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  first.signal(signal);
  first.wait();
  const auto before = stored_runs(box);
  REQUIRE(before.size() >= 2);

  REQUIRE(box.run("spinodal bench plan.toml -o out --summary s.json").status == 0);
  CHECK(box.json("s.json")["runs.resumed"].number() == static_cast<double>(before.size()));
  CHECK(std::ranges::includes(stored_runs(box), before));
  const Finished runs = table_in(box, "out/runs.tsv");
  CHECK(runs.column("status") == BenchCells(16, "ok"));
  for (std::size_t row = 0; row < 16; ++row) {
    CHECK(runs.column("solver_seed")[row] == std::to_string(row % 8 + 1));
  }
}

TEST_CASE("two benches do not share a folder") {
  const Sandbox box;
  box.write("plan.toml", "graphs = ['data/karate.edges']\nmethods = ['anneal']\ntime-limit = 600");
  const Running first = box.start("exec spinodal bench plan.toml -o out");
  first.await_work(0.2);
  CHECK_THAT(box.run("spinodal bench plan.toml -o out").err, mentions("another bench"));
}

TEST_CASE("a changed plan or graph never mixes with old results") {
  const Sandbox box;
  box.write_edges("b.edges", barbell);
  box.write("plan.toml", barbell_plan);
  const std::string command = "spinodal bench plan.toml -o out";
  REQUIRE(box.run(command).status == 0);
  const std::string results = box.read("out/runs.tsv");

  box.write("plan.toml", barbell_plan + "resolution = 2");
  CHECK_THAT(box.run(command).err, mentions("different plan"));
  box.write("plan.toml", barbell_plan + "# A comment changes nothing.");
  CHECK(box.run(command).status == 0);
  box.write_edges("b.edges", barbell + " af");
  const Finished changed = box.run(command);
  CHECK(changed.status == 1);
  CHECK_THAT(changed.err, mentions("files have changed"));
  CHECK(box.read("out/runs.tsv") == results);
}

TEST_CASE("a run records the file that it read, though that changed after the bench began") {
  const Sandbox box;
  box.write_edges("b.edges", barbell);
  box.write_edges("later.edges", barbell + " af");
  box.write("plan.toml", "graphs = ['pipe', 'b.edges']\nmethods = ['anneal']\nseeds = [1]");
  // The pipe holds the bench up, so that b.edges changes before its turn.
  const std::string bench = "spinodal bench plan.toml -o out";
  REQUIRE(box.run("mkfifo pipe && cp b.edges earlier.edges && "
                  "{ { cp later.edges b.edges && cat b.edges; } > pipe & } && " +
                  bench)
              .status == 0);
  CHECK_THAT(box.run(bench).err, mentions("2 of them earlier"));
  CHECK_THAT(box.run("cp earlier.edges b.edges && " + bench).err, mentions("files have changed"));
}

TEST_CASE("bench does a damaged run again, and replaces no file of the user's") {
  const Sandbox box;
  box.write_edges("b.edges", barbell);
  box.write("plan.toml", barbell_plan);
  REQUIRE(box.run("spinodal bench plan.toml -o out").status == 0);
  box.write("out/runs/000001.json", "{\"status\":");
  CHECK_THAT(box.run("spinodal bench plan.toml -o out").err,
             mentions("2 of 2 runs done, 1 of them"));
  box.write("data/summary.tsv", "mine");
  CHECK(box.run("spinodal bench plan.toml -o data").status == 1);
  CHECK(box.read("data/summary.tsv") == "mine");
}

TEST_CASE("a mistake in a plan is named before any work") {
  const auto [plan, cause] = GENERATE(table<std::string, std::string>(
      {{barbell_plan + "time_limt = 3", "plan.toml:3: unknown key 'time_limt'"},
       {barbell_plan + "seeds = 0", "seeds"},
       {barbell_plan + "baseline = 'leiden'", "'leiden'"},
       {barbell_plan + "resolution = 'high'", "'high'"},
       {barbell_plan + "directed = true", "'directed' belongs under graphs"},
       {barbell_plan + "[optoins]\nthreads = 1", "'optoins'"},
       {"graphs = ['b']\nmethdos = ['anneal']", "'methdos'"},
       {"graphs = ['b']\nmethods = ['aneal']", "'aneal'"},
       {"graphs = ['b']\nmethods = ['anneal', 'anneal']", "twice"},
       {"graphs = [{pth = 'b'}]\nmethods = ['anneal']", "'pth'"},
       {"graphs = [{generate = 'lfr', mixng = 0.1}]\nmethods = ['anneal']", "'mixng'"},
       {barbell_plan + "replicates = 3", "plan.toml:3: replicates needs 'generate'"},
       {"graphs = [{generate = 'lfr', replicates = 0}]\nmethods = ['anneal']", "from 1 to"},
       {"graphs = [{generate = 'lfr', replicates = 2, seed = [1, 5]}]", "one whole number"},
       {"graphs = [", "plan.toml:1"}}));
  const Sandbox box;
  box.write("plan.toml", plan);
  const Finished run = box.run("spinodal bench plan.toml -o out");
  CHECK(run.status != 0);
  CHECK_THAT(run.err, mentions(cause));
  CHECK(!box.has("out"));
}

}  // namespace spinodal::test
