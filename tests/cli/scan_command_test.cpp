#include <format>

#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/program.hpp"

namespace spinodal::test {

TEST_CASE("scan writes its ranges, its nesting and partitions that score reads back") {
  const Sandbox box;
  box.write_edges("g", barbell);
  const Finished run = box.run(
      "spinodal scan g --from 0.1 --to 5 --widest w --write-partitions p --nesting n --summary "
      "s.json");
  REQUIRE(run.status == 0);
  CHECK(run.column("communities") == std::vector<std::string>{"1", "2", "4", "6"});
  CHECK(run.number("to") == near(2.0 / 7));
  const Json summary = box.json("s.json");
  CHECK(summary["plateaus.0.communities"].number() == 2);
  CHECK(summary["plateaus.1.nested"].number() == near(1));
  CHECK(summary["widest_plateau"].number() == 0);
  CHECK(summary["warnings"].size() == 0);
  CHECK(box.run("spinodal score g w").number("modularity") == near(5.0 / 14));
  CHECK(box.run("cat p").groups("range_2") == "ab|c|d|ef");
  CHECK(box.run("cat n").column("parent") == std::vector<std::string>{"0", "1", "0", "1"});
  CHECK(box.run("spinodal scan g --from 2 --to 1").status == 1);
}

TEST_CASE("a scan without a plateau says so, and still writes a partition") {
  const Sandbox box;
  box.write_edges("g", "ab ac ad bc bd cd");
  const Finished run = box.run("spinodal scan g --widest w");
  REQUIRE(run.status == 0);
  CHECK_THAT(run.err, mentions("no plateau") && mentions("warning: at best all nodes are in one"));
  CHECK(box.run("spinodal score g w").number("communities") == 1);
  CHECK_THAT(box.run("spinodal scan data/karate.edges --from 100 --to 200").err,
             mentions("lower --from"));
  CHECK_THAT(box.run("spinodal scan data/karate.edges --from 0.001 --to 0.01").err,
             mentions("higher --to"));
}

TEST_CASE("a graph's giant component and its crumbs are no plateau") {
  const Sandbox box;
  const Finished run = box.run(
      "(cat data/karate.edges; echo x y) | spinodal scan - --from 0.001 --effort fast --summary "
      "s.json");
  const Json summary = box.json("s.json");
  CHECK(run.column("plateau")[0].empty());
  CHECK(summary["plateaus.0.modularity"].number() > 0.3);
}

TEST_CASE("scan warns when its widest plateau only splits off a whisker") {
  std::string edges = "x y\ny z\nz x\nx 0\n";
  for (int node = 0; node < 40; ++node) {
    for (int other = 0; other < node; ++other) edges += std::format("{} {}\n", node, other);
  }
  const Sandbox box;
  box.write("g", edges);
  const Finished run = box.run("spinodal scan g --effort fast --summary s.json");
  CHECK(box.json("s.json")["plateaus.0.communities"].number() == 2);
  CHECK_THAT(run.err, mentions("warning: the widest plateau has almost no modularity"));
}

TEST_CASE("scan's --partitions is refused, and replaces nothing") {
  const Sandbox box;
  box.write("mine.tsv", "precious");
  for (const std::string old :
       {"--partitions mine.tsv", "--partitions=mine.tsv", "--partition mine.tsv"}) {
    const Finished run = box.run("spinodal scan data/karate.edges " + old);
    CHECK(run.status == 1);
    CHECK_THAT(run.err, mentions("did you mean --write-partitions?"));
    CHECK(box.read("mine.tsv") == "precious");
  }
}

}  // namespace spinodal::test
