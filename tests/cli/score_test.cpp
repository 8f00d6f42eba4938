#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/program.hpp"

namespace spinodal::test {

TEST_CASE("score gives a row a partition, and the agreement of each pair") {
  const Sandbox box;
  box.write_edges("g", barbell);
  box.write_groups("halves", "abc|def");
  box.write_groups("pairs", "ab|cd|ef");
  box.write_groups("torn", "abef|cd");
  const Finished run = box.run("spinodal score g halves pairs torn --summary s.json --pairs p.tsv");
  REQUIRE(run.status == 0);
  CHECK(run.column("partition") == std::vector<std::string>{"halves", "pairs", "torn"});
  CHECK(run.number("conductance_max") == near(1.0 / 7));
  CHECK(run.number("modularity", 2) == near(-4.0 / 49));
  CHECK(run.number("disconnected", 2) == 1);
  const Json summary = box.json("s.json");
  CHECK(summary["modularity"].number() == near(5.0 / 14));
  CHECK(summary["partitions.1.modularity"].number() == near(4.0 / 49));
  CHECK(summary["pairs"].size() == 3);
  CHECK(summary["pairs.0.nmi"].number() == Approx(0.515804));
  CHECK(summary["pairs.0.vi"].number() == Approx(0.867563));
  CHECK(box.run("cat p.tsv").number("ari") == near(8.0 / 33));
}

TEST_CASE("score gives a row a community, under the user's labels") {
  const Sandbox box;
  box.write_edges("g", barbell);
  box.write("p", "a,ends\nb,ends\nc,bridge\nd,bridge\ne,ends\nf,ends\n");
  const Finished run = box.run("spinodal score g --per-community p");
  CHECK(run.column("community") == std::vector<std::string>{"ends", "bridge"});
  CHECK(run.column("connected") == std::vector<std::string>{"false", "true"});
  CHECK(run.number("volume") == 8);
  CHECK(run.number("conductance") == near(4.0 / 6));
}

TEST_CASE("a truth that lacks a node is compared on the shared ones") {
  const Sandbox box;
  box.write_edges("g", barbell);
  box.write_groups("p", "abc|def");
  box.write_groups("truth", "abc|de");
  const std::string command = GENERATE("detect g", "score g p");
  const Finished run = box.run("spinodal " + command + " --truth truth --summary s.json");
  CHECK_THAT(run.err, mentions("5 shared nodes"));
  CHECK(box.json("s.json")["agreement.nodes"].number() == 5);
  CHECK(box.json("s.json")["agreement.ari"].number() == near(1));
}

TEST_CASE("a partition that lacks a node is refused by name") {
  const Sandbox box;
  box.write_edges("g", barbell);
  box.write_groups("p", "abc|df");
  const Finished run = box.run("spinodal score g p");
  CHECK(run.status == 2);
  CHECK_THAT(run.err, mentions("node 'e'"));
  CHECK(run.out.empty());
}

TEST_CASE("score reads what detect pipes to it") {
  const Finished run =
      Sandbox().run("spinodal detect data/karate.edges -q | spinodal score data/karate.edges -");
  CHECK(run.number("modularity") == Approx(0.419790));
}

}  // namespace spinodal::test
