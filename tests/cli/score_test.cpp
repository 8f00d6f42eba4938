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

TEST_CASE("score gives the roles that bctpy gives, as a table or a graph") {
  const Sandbox box;
  const std::string command = "spinodal score data/karate.edges data/karate.labels --per-node";
  const Finished run = box.run(command);
  CHECK(run.column("community")[33] == "Officer");
  CHECK(run.number("participation", 33) == near(0.2906574394463668));
  CHECK(run.number("within_z", 33) == near(3.136280808528076));
  CHECK(run.number("inside_share", 33) == near(14.0 / 17));
  CHECK(run.column("role")[33] == "provincial hub");
  REQUIRE(box.run(command + " -o roles.gml").status == 0);
  CHECK_THAT(box.read("roles.gml"), mentions("role \"provincial hub\""));
  CHECK(box.run(command + " --per-community").status == 1);
  CHECK(box.run(command + " data/karate.labels").status == 1);
}

TEST_CASE("communities are described by their members, the truth and the attributes that group") {
  const Sandbox box;
  box.write_edges("g", barbell + " bc de");
  box.write_groups("halves", "abc|def");
  box.write_groups("truth", "ab|cdef");
  box.write("nodes.csv",
            "node,job,badge,height\na,cook,1,1.5\nb,cook,2,1.5\nc,cook,3,1.5\nd,maid,4,1.7\n"
            "e,maid,5,1.7\nf,,6,1.7\n");
  const Finished run =
      box.run("spinodal score g halves truth --nodes nodes.csv --truth truth --per-community");
  CHECK(run.column("partition") == std::vector<std::string>{"halves", "halves", "truth", "truth"});
  CHECK(run.column("best_linked")[0] == "b; c; a");
  CHECK(run.number("modularity_share") == near(0.5));
  CHECK(run.number("truth_dominant_share") == near(2.0 / 3));
  CHECK(run.column("job_dominant")[1] == "maid");
  CHECK(run.number("job_enrichment", 1) == near(2.5));
  CHECK(run.number("job_p", 1) == near(0.1));
  CHECK(run.number("job_p_adjusted", 1) == near(0.4));
  CHECK_THROWS(run.column("badge_dominant"));
  CHECK_THROWS(run.column("height_dominant"));
}

TEST_CASE("the graph of communities reads back with the partition's modularity") {
  const Sandbox box;
  const std::string file = GENERATE("c.tsv", "c.csv", "c.graphml", "c.gml", "c.dot");
  box.write("clubs", "Mr. Hi,1\nOfficer,2\n");
  const Finished whole = box.run(
      "spinodal score data/karate.edges data/karate.labels --write-community-graph " + file);
  CHECK(box.run("spinodal score " + file + " clubs").number("modularity") ==
        near(whole.number("modularity")));
}

TEST_CASE("a table for a document is typeset, and its names stay text") {
  const Sandbox box;
  box.write_edges("g", barbell);
  box.write("p", "a\t\\input{x}&5%\nb\t[<b>|*]\nc\tz\nd\tz\ne\tz\nf\tz\n");
  REQUIRE(
      box.run("spinodal score g p --per-community -o t.tex --write-community-graph t.md").status ==
      0);
  CHECK(box.read("t.tex").starts_with("\\begin{tabular}{llrr"));
  CHECK_THAT(box.read("t.tex"), mentions(R"(p & \textbackslash{}input\{x\}\&5\% & 1 &)"));
  CHECK_THAT(box.read("t.md"), mentions(R"(| \[&lt;b&gt;\|\*\] |)"));
  CHECK(box.run("spinodal generate ring -o g.tex").status == 1);
}

}  // namespace spinodal::test
