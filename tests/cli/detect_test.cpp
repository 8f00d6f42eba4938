#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/program.hpp"

namespace spinodal::test {
namespace {

/// Weak structure and uneven weights, so that any change of order would change the result.
std::vector<std::string> tangled_edges() {
  Random random(5);
  std::vector<std::string> lines;
  for (int edge = 0; edge < 900; ++edge) {
    const int from = edge / 3;
    lines.push_back("n" + std::to_string(from) + " n" + std::to_string(random.below(300)) + " " +
                    std::to_string(random.uniform()) + "\n");
  }
  return lines;
}

std::string joined_lines(const std::vector<std::string>& lines) {
  std::string text;
  for (const std::string& line : lines) text += line;
  return text;
}

}  // namespace

TEST_CASE("detect finds the karate club's best partition") {
  const Sandbox box;
  const Finished run = box.run("spinodal detect data/karate.edges --summary s.json --trace t.tsv");
  REQUIRE(run.status == 0);
  CHECK(run.out.starts_with("node\tcommunity\n0\t"));
  CHECK(run.column("node").size() == 34);
  CHECK(run.column("node")[10] == "10");
  CHECK_THAT(run.err, mentions("Q = 0.419790"));
  const Json summary = box.json("s.json");
  for (const char* key :
       {"format_version", "version", "options.resolution", "options.threads", "options.format",
        "seed", "input.merged_repeats", "seconds.read", "seconds.solve", "energy",
        "modularity_at_resolution", "conductance.mean", "conductance.max", "normalized_cut"}) {
    INFO(key);
    CHECK_FALSE(summary[key].is_null());
  }
  CHECK(summary["edges"].number() == 78);
  CHECK(summary["communities"].number() == 4);
  CHECK(summary["stopped_by"].text() == "effort");
  const Finished trace = box.run("cat t.tsv");
  CHECK(std::stod(trace.column("energy").back()) == near(summary["energy"].number()));
}

TEST_CASE("detect passes each model to the solver", "[slow]") {
  struct Case {
    std::string edges, options, groups, key;
    double value;
  };
  const std::vector<Case> cases{
      {barbell, "", "abc|def", "modularity", 5.0 / 14},
      {barbell + " cd:9", "", "ab|cd|ef", "input.merged_repeats", 1},
      {barbell + " aa:4", "", "a|bc|def", "modularity", 89.0 / 242},
      {barbell + " ag:0", "", "abc|def|g", "modularity", 5.0 / 14},
      {barbell + " xy", "--largest-component", "abc|def", "nodes", 6},
      {barbell, "--gamma 0.5", "abc|def", "modularity_at_resolution", 17.0 / 28},
      {barbell, "--resolution=2.5", "ab|c|d|ef", "communities", 4},
      {barbell, "--null constant --resolution 0.5", "abc|def", "energy", -3},
      {barbell, "--null uniform", "abc|def", "energy", -3.2},
      {barbell + " af:-1", "--negative-resolution 1", "abc|def", "modularity", 3.0 / 8},
      {"ab bc ca de ef fd cd", "--directed", "abc|def", "modularity", 18.0 / 49},
      {"ax ay bx by cz cw dz dw bz", "--bipartite", "abxy|cdwz", "modularity", 32.0 / 81}};
  const Sandbox box;
  for (const Case& known : cases) {
    INFO(known.edges + " " + known.options);
    box.write_edges("g", known.edges);
    CHECK(box.run("spinodal detect g --summary s.json " + known.options).groups() == known.groups);
    CHECK(box.json("s.json")[known.key].number() == near(known.value));
  }
}

TEST_CASE("nodes without edges are alone, and their modularity is null") {
  const Sandbox box;
  box.write_edges("g", "ab:0 bc:0");
  const Finished run = box.run("spinodal detect g --summary s.json");
  CHECK(run.status == 0);
  CHECK(run.groups() == "a|b|c");
  CHECK(box.json("s.json")["modularity"].is_null());
}

TEST_CASE("the two sides of a bipartite graph may share names, and their table reads back") {
  const Sandbox box;
  box.write_edges("g", "aa ab ba bb cc cd dc dd bc");
  const Finished run = box.run("spinodal detect g --bipartite --summary s.json | tee p.tsv");
  CHECK(run.column("side").size() == 8);
  CHECK(box.json("s.json")["model"].text() == "bipartite configuration");
  CHECK(box.run("spinodal score g p.tsv --bipartite").number("modularity") == near(32.0 / 81));
}

TEST_CASE("detect gives the same bytes at any thread count and line order") {
  const Sandbox box;
  std::vector<std::string> lines = tangled_edges();
  box.write("g", joined_lines(lines));
  Random(1).shuffle(lines);
  box.write("shuffled", joined_lines(lines));
  const Finished first = box.run("spinodal detect g --work 8 --threads 1");
  REQUIRE(first.status == 0);
  CHECK(box.run("spinodal detect - --work 8 --threads 3 < shuffled").out == first.out);
  CHECK(box.run("spinodal detect g --work 8 --seed 2").out != first.out);
}

TEST_CASE("the work of a timed run replays it") {
  const Sandbox box;
  box.write("g", joined_lines(tangled_edges()));
  const Finished timed = box.run("spinodal detect g --time-limit 0.05 --summary s.json");
  const Json summary = box.json("s.json");
  CHECK(summary["stopped_by"].text() == "time_limit");
  CHECK(box.run("spinodal detect g --threads 1 --work " + summary["work"].text()).out == timed.out);
}

TEST_CASE("detect writes CSV and graphs that score reads back", "[slow]") {
  const Sandbox box;
  const std::string file = GENERATE("p.csv", "p.tsv.gz", "p.graphml", "p.gml", "p.dot");
  const Finished run = box.run("spinodal detect data/lesmis.csv -q --summary s.json -o " + file);
  CHECK(run.out.empty());
  CHECK(run.err.empty());
  CHECK(box.run("spinodal score data/lesmis.csv " + file).number("modularity") ==
        near(box.json("s.json")["modularity"].number()));
}

}  // namespace spinodal::test
