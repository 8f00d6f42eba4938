#include "support/catch.hpp"
#include "support/program.hpp"

namespace spinodal::test {

TEST_CASE("sample gives confidences, co-assignment and a table that reads back") {
  const Sandbox box;
  box.write_edges("g", "ab ac bc de df ef cx xd");
  const Finished run = box.run(
      "spinodal sample g --effort fast --co-assignment pairs.tsv --summary s.json | tee out.tsv");
  CHECK(run.out.starts_with("node\tcommunity\tconfidence\trunner_up\n"));
  CHECK(run.number("confidence", 0) > run.number("confidence", 6) + 0.25);
  CHECK_THAT(run.err, mentions("4 independent chains agree"));
  CHECK(box.json("s.json")["spins"].number() == 2);
  CHECK(box.run("cat pairs.tsv").column("co_assignment").size() == 8);
  CHECK(box.run("spinodal score g out.tsv").number("modularity") ==
        near(box.json("s.json")["modularity"].number()));
}

TEST_CASE("sample says when there is no structure") {
  const Sandbox box;
  box.write_edges("g", "ab ac ad bc bd cd");
  CHECK_THAT(box.run("spinodal sample g --effort fast").err, mentions("no structure"));
}

TEST_CASE("sample leaves confidences empty when it had no time to sample") {
  const Sandbox box;
  box.write_edges("g", "ab ac bc de df ef cd");
  const Finished run = box.run("spinodal sample g --time-limit 0 --summary s.json --report r.html");
  CHECK(run.groups("community") == "abc|def");
  CHECK(run.column("confidence")[0].empty());
  CHECK_THAT(run.err, mentions("too soon for confidences"));
  CHECK(box.json("s.json")["structured"].is_null());
}

TEST_CASE("sample judges a given partition under its own labels, and leaves the file alone") {
  const Sandbox box;
  box.write_edges("g", "ab ac ad bc bd cd de ef eg eh fg fh gh");
  const std::string mine = "a x\nb x\nc x\nd x\ne y\nf y\ng y\nh x\n";
  box.write("mine.tsv", mine);
  const Finished run = box.run("spinodal sample g mine.tsv --effort fast");
  CHECK(run.column("community")[7] == "x");
  CHECK(run.column("runner_up")[7] == "y");
  CHECK(run.number("confidence", 7) < 0.2);
  CHECK(run.number("confidence", 0) > 0.8);
  for (const std::string wrong : {"--partition mine.tsv", "--optima 3 --partitions mine.tsv",
                                  "mine.tsv --optima 3", "mine.tsv --spins 2"}) {
    CHECK(box.run("spinodal sample g " + wrong).status == 1);
  }
  CHECK(box.run("cat mine.tsv").out == mine);
}

TEST_CASE("sample --optima stops at a time limit") {
  const Sandbox box;
  const Finished run =
      box.run("spinodal sample data/karate.edges --optima 1000 --time-limit 0 --summary s.json");
  CHECK_THAT(run.err, mentions("out of time"));
  CHECK(box.json("s.json")["runs"].number() == 1);
}

TEST_CASE("sample --optima lists partitions with their frequencies") {
  const Sandbox box;
  box.write_edges("g", "ab ac bc de df ef cx xd");
  const Finished run =
      box.run("spinodal sample g --optima 30 --effort fast --write-partitions p.tsv");
  CHECK(run.number("energy", 0) == near(run.number("energy", 1)));
  CHECK(run.number("frequency", 0) == Approx(run.number("runs", 0) / 30));
  CHECK(box.run("cat p.tsv").groups("optimum_0") != box.run("cat p.tsv").groups("optimum_1"));
  for (const std::string wrong : {"--optima 3 --temperature 1", "--write-partitions p.tsv",
                                  "--all-pairs", "--optima 3 -o g.GV"}) {
    CHECK(box.run("spinodal sample g " + wrong).status == 1);
  }
}

TEST_CASE("detect reports on the ladder and on the learning") {
  const Sandbox box;
  const std::string detect = "spinodal detect data/karate.edges --work 400 ";
  const Finished tempered = box.run(
      detect +
      "--method temper --replicas 2 --min-temperature 0.05 --max-temperature 9 --summary s.json");
  CHECK_THAT(tempered.err, mentions("the ladder did not mix"));
  CHECK(box.json("s.json")["ladder.rungs.1.temperature"].number() == near(9));
  const Finished learned =
      box.run(detect + "--method cross-entropy --trace t.tsv -o found.tsv && cat t.tsv");
  CHECK(learned.out.starts_with("seconds\twork\tenergy\telite_threshold\tentropy\tdivergence\n"));
  CHECK_THAT(box.run(detect + "--replicas 4").err, mentions("with --method temper"));
  CHECK_THAT(box.run(detect + "--method temper --no-polish").err,
             mentions("with --method cross-entropy"));
}

}  // namespace spinodal::test
