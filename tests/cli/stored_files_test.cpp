// Files that earlier releases wrote. They stay as they are, and every release must open them.
#include <filesystem>
#include <sstream>

#include "support/catch.hpp"
#include "support/program.hpp"

namespace spinodal::test {
namespace {

void copy_stored_files(const Sandbox& box) {
  copy(SPINODAL_STORED_FOLDER "/0.1.0", box.path(""), std::filesystem::copy_options::recursive);
}

Finished stored_table(const Sandbox& box, const std::string& name) {
  return {0, box.read(name), ""};
}

std::vector<std::string> headings_of(const std::string& table) {
  std::vector<std::string> headings;
  std::istringstream line(table.substr(0, table.find('\n')));
  for (std::string heading; std::getline(line, heading, '\t');) headings.push_back(heading);
  return headings;
}

}  // namespace

TEST_CASE("a stored partition scores as its summary says, and starts a search", "[slow]") {
  const std::string file = std::string("partition.") + GENERATE("tsv", "csv", "graphml", "gml");
  const Sandbox box;
  copy_stored_files(box);
  const Finished score = box.run("spinodal score friends.edges " + file);
  CHECK(score.number("modularity") == near(box.json("summary.json")["modularity"].number()));
  CHECK(score.number("communities") == 2);
  CHECK(box.run("spinodal detect friends.edges --initial " + file).status == 0);
}

TEST_CASE("today's summary has the results of a stored one, under the same keys") {
  const Sandbox box;
  copy_stored_files(box);
  REQUIRE(box.run("spinodal detect friends.edges --truth friends.labels --summary new.json && "
                  "jq -e -n --slurpfile old summary.json --slurpfile new new.json "
                  "'[$old[0] | del(.options) | paths] - [$new[0] | paths] == []'")
              .status == 0);
  for (const char* key : {"format_version", "nodes", "edges", "communities", "energy", "modularity",
                          "conductance.max", "agreement.ami"}) {
    CHECK(box.json("new.json")[key].number() == near(box.json("summary.json")[key].number()));
  }
}

TEST_CASE("a stored bench folder opens whole, and reports") {
  const Sandbox box;
  copy_stored_files(box);
  const std::vector<std::string> names = {"results/runs.tsv", "results/summary.tsv",
                                          "results/methods.tsv"};
  std::vector<Finished> before;
  before.reserve(names.size());
  for (const std::string& name : names) before.push_back(stored_table(box, name));
  const Finished run = box.run("spinodal bench plan.toml -o results --report page.html");
  CHECK_THAT(run.err, mentions("4 of 4 runs done, 4 of them earlier"));
  CHECK_THAT(box.read("page.html"), mentions("ring groups=4"));
  for (std::size_t table = 0; table < names.size(); ++table) {
    for (const std::string& heading : headings_of(before[table].out)) {
      CAPTURE(names[table], heading);
      CHECK(stored_table(box, names[table]).column(heading == "seed" ? "solver_seed" : heading) ==
            before[table].column(heading));
    }
  }
}

TEST_CASE("a stored run that did not record its resolution has that of the plan") {
  const Sandbox box;
  box.write("plan.toml",
            "graphs = ['data/karate.edges']\nmethods = ['igraph-louvain']\nresolution = 2");
  const Finished runs = box.run(
      "spinodal bench plan.toml -o out && sed -i '/\"resolution\"/d' out/runs/000000.json && "
      "spinodal bench plan.toml -o out && cat out/runs.tsv");
  CHECK_THAT(runs.err, mentions("1 of them earlier"));
  CHECK(runs.number("resolution") == 2);
  CHECK(runs.number("planned_resolution") == 2);
}

TEST_CASE("a user's paired.tsv in a stored bench folder stays as it is") {
  const Sandbox box;
  copy_stored_files(box);
  box.write("results/paired.tsv", "mine");
  CHECK(box.run("spinodal bench plan.toml -o results").status == 0);
  CHECK(box.read("results/paired.tsv") == "mine");
}

TEST_CASE("a stored bench folder resumes, and each row keeps the versions that made it") {
  const Sandbox box;
  copy_stored_files(box);
  // No build has these versions.
  const Finished run = box.run(
      "rm results/runs/000001.json && "
      "sed -i 's/0\\.1\\.0/0.0.9/; s/0\\.10\\.2/0.9.0/' results/plan.json results/runs/*.json && "
      "spinodal bench plan.toml -o results --summary new.json");
  REQUIRE(run.status == 0);
  CHECK_THAT(run.err, mentions("3 of them earlier") && mentions("other versions"));
  const Finished runs = stored_table(box, "results/runs.tsv");
  const std::string today = box.json("new.json")["version"].text();
  CHECK(runs.column("version") == std::vector<std::string>{"0.0.9", today, "0.0.9", "0.0.9"});
  CHECK(runs.column("igraph_version")[3] == "0.9.0");
  CHECK(runs.number("modularity", 1) == near(0.46));
  CHECK(box.run("spinodal bench plan.toml -o results").status == 0);
}

}  // namespace spinodal::test
