#include <format>

#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/program.hpp"

namespace spinodal::test {
namespace {

const std::string barbell_gml = R"(graph [
node [ id 0 label "a" team "red" ] node [ id 1 label "b" team "red" ] node [ id 2 label "c" team "red" ]
node [ id 3 label "d" team "blue" ] node [ id 4 label "e" team "blue" ] node [ id 5 label "f" team "blue" ]
edge [ source 0 target 1 year 1999 ] edge [ source 0 target 2 ] edge [ source 1 target 2 ] edge [ source 2 target 3 ]
edge [ source 3 target 4 ] edge [ source 3 target 5 ] edge [ source 4 target 5 ] ])";

const std::string people =
    "node,badge,floor,team\na,11,1,red\nb,12,2,red\nc,13,1,red\nd,14,2,blue\ne,15,1,blue\nf,16,2,"
    "blue\n";

}  // namespace

TEST_CASE("the option truth-column names a column of the truth, or an attribute of the graph",
          "[slow]") {
  const Sandbox box;
  box.write("g.gml", barbell_gml);
  box.write("people.csv", people);
  box.write_groups("p", "abc|def");
  for (const std::string command : {"detect g.gml", "detect - < g.gml", "score g.gml p",
                                    "compare g.gml --methods anneal", "sample g.gml --optima 2"}) {
    for (const std::string truth : {"", " --truth people.csv"}) {
      INFO(command + truth);
      REQUIRE(
          box.run(std::format("spinodal {}{} --truth-column team --summary s.json", command, truth))
              .status == 0);
      CHECK(box.json("s.json")["agreement.ami"].number() == near(1));
    }
  }
  CHECK_THAT(box.run("spinodal detect g.gml --truth people.csv").err, mentions("--truth-column"));
  CHECK_THAT(box.run("spinodal detect g.gml --truth-column taem").err, mentions("team"));
  CHECK_THAT(box.run("spinodal detect g.gml --truth people.csv --truth-column badge").err,
             mentions("a label of its own"));
}

TEST_CASE("a plan takes truth-column") {
  const Sandbox box;
  box.write("g.gml", barbell_gml);
  box.write("people.csv", people);
  box.write("plan.toml", R"(methods = ["anneal"]
[[graphs]]
name = "attribute"
path = "g.gml"
truth_column = "team"
[[graphs]]
name = "column"
path = "g.gml"
truth = "people.csv"
truth-column = "team"
)");
  const Finished run = box.run("spinodal bench plan.toml");
  CHECK(run.number("ami", 0) == near(1));
  CHECK(run.number("ami", 1) == near(1));
}

TEST_CASE("a graph output carries the attributes of the input") {
  const Sandbox box;
  box.write("g.gml", barbell_gml);
  REQUIRE(box.run("spinodal detect g.gml -o out.graphml").status == 0);
  CHECK_THAT(box.read("out.graphml"), mentions("1999") && mentions("blue"));
}

TEST_CASE("a name that a file cannot hold is refused before the search") {
  const Sandbox box;
  box.write("g.tsv", "a\x01z\tb\nb\tc\n");
  // The search would outlast the test.
  const Finished run = box.run("spinodal detect g.tsv --time-limit 1e6 -o out.graphml");
  CHECK(run.status == 3);
  CHECK_FALSE(box.has("out.graphml"));
}

TEST_CASE("dropping the small components does not excuse a mistyped pin") {
  const Sandbox box;
  box.write_edges("g", barbell + " xy");
  box.write("dropped", "a left\nx right\n");
  box.write("mistyped", "a left\nF right\n");
  CHECK(box.run("spinodal detect g --largest-component --pin dropped").status == 0);
  const Finished run = box.run("spinodal detect g --largest-component --pin mistyped");
  CHECK(run.status == 2);
  CHECK_THAT(run.err, mentions("'F'"));
}

}  // namespace spinodal::test
