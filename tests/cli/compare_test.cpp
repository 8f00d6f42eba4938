#include <algorithm>
#include <csignal>

#include "frontend/experiments.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/program.hpp"

namespace spinodal::test {

using TextCells = std::vector<std::string>;

TEST_CASE("compare gives every method a row, and saves the partitions") {
  const Sandbox box;
  box.write_edges("b", barbell);
  box.write_groups("thirds", "ab|cd|ef");
  const Finished run = box.run(
      "spinodal compare b --runs 2 --truth thirds --write-partitions all.tsv --summary s.json");
  REQUIRE(run.column("method").size() == all_detectors().size());
  const Finished saved{0, box.read("all.tsv"), ""};
  for (std::size_t row = 0; row < all_detectors().size(); ++row) {
    const std::string method = run.column("method")[row];
    CAPTURE(method);
    CHECK(run.number("runs", row) == 2);
    // The one method that may take two linked triangles for one community.
    if (method == "igraph-label-propagation") continue;
    CHECK(run.number("modularity", row) == Approx(5.0 / 14));
    CHECK(run.number("ari", row) == Approx(8.0 / 33));
    CHECK(run.number("nmi_with_best", row) == 1);
    CHECK(saved.groups(method) == "abc|def");
  }
  CHECK(box.json("s.json")["energy"].number() == near(-2.5));
  CHECK(box.json("s.json")["methods.0.method"].text() == "anneal");
}

TEST_CASE("score reads back the partitions that compare saves", "[slow]") {
  const Sandbox box;
  const Finished run = box.run(
      "spinodal compare data/karate.edges --methods igraph-walktrap,anneal --save-partitions "
      "saved");
  CHECK(box.run("spinodal score data/karate.edges saved/igraph-walktrap.tsv saved/anneal.tsv")
            .column("modularity") == run.column("modularity"));
  CHECK(box.run("spinodal compare data/karate.edges --save-partitions saved/anneal.tsv").status ==
        3);
}

TEST_CASE("the best, median and spread of compare are those of its single runs") {
  const Sandbox box;
  const std::string command =
      "spinodal compare data/karate.edges --methods igraph-label-propagation ";
  std::vector<double> singles;
  for (const char* seed : {"4", "5", "6"}) {
    singles.push_back(box.run(command + "--runs 1 --seed " + seed).number("modularity"));
  }
  std::ranges::sort(singles);
  const Finished run = box.run(command + "--runs 3 --seed 4");
  CHECK(run.number("modularity") == singles[2]);
  CHECK(run.number("modularity_median") == singles[1]);
  CHECK(run.number("modularity_spread") == Approx(singles[2] - singles[0]).margin(1e-6));
}

TEST_CASE("compare goes on past a baseline that fails") {
  const Sandbox box;
  box.write_edges("apart", "ab ac bc de df ef");
  const Finished run = box.run(
      "spinodal compare apart --resolution 0.5 --methods igraph-spinglass,igraph-walktrap,anneal");
  CHECK(run.status == 0);
  CHECK(run.column("status") == TextCells{"refused", "unsupported", "ok"});
  CHECK(run.column("modularity")[0].empty());
  CHECK(
      box.run("spinodal generate lfr -q | spinodal compare - --timeout 0.01 --runs 1 --effort fast "
              "--methods igraph-spinglass,anneal")
          .column("status") == TextCells{"timeout", "ok"});
}

TEST_CASE("compare scores a signed graph by its own model") {
  const Sandbox box;
  box.write_edges("signed", barbell + " af:-1");
  const Finished run =
      box.run("spinodal compare signed --methods anneal,igraph-spinglass,igraph-louvain");
  CHECK(run.number("modularity", 0) == Approx(3.0 / 8));
  CHECK(run.number("modularity", 1) == Approx(3.0 / 8));
  CHECK(run.column("note")[2] == "has no signed model");
}

TEST_CASE("at equal time our solvers get one thread, as the baselines do") {
  const Sandbox box;
  const std::string command =
      "spinodal compare data/karate.edges --methods anneal --runs 1 --equal-time 0.01";
  CHECK(box.run(command).number("threads") == 1);
  CHECK(box.run(command + " --threads 2").number("threads") == 2);
}

TEST_CASE("compare names a method that it does not know") {
  const Finished run = Sandbox().run("spinodal compare data/karate.edges --methods anneal,leiden");
  CHECK(run.status == 1);
  CHECK_THAT(run.err, mentions("'leiden'") && mentions("igraph-leiden"));
}

TEST_CASE("an interrupted compare writes what it has") {
  const Sandbox box;
  Running running = box.start(
      "exec spinodal compare data/karate.edges --methods anneal,igraph-leiden --equal-time 600");
  running.await_work(0.3);
  running.signal(SIGINT);
  const Finished run = running.wait();
  CHECK(run.status == 130);
  CHECK(run.column("status") == TextCells{"ok", "interrupted"});
}

TEST_CASE("compare saves no partition over another of its files") {
  const Sandbox box;
  box.write("anneal.tsv", "a b\n");
  const Finished run = box.run("spinodal compare anneal.tsv --save-partitions .");
  CHECK(run.status == 1);
  CHECK_THAT(run.err, mentions("GRAPH"));
  CHECK(box.read("anneal.tsv") == "a b\n");
  CHECK(box.run("spinodal compare data/karate.edges --save-partitions out -o out/temper.tsv")
            .status == 1);
}

TEST_CASE("the partitions of compare keep the labels of pins") {
  const Sandbox box;
  box.write_edges("g", "ab ac bc de df ef cd");
  box.write("pins", "a left\nf right\n");
  REQUIRE(box.run("spinodal compare g --methods anneal --pin pins --save-partitions out "
                  "--write-partitions all")
              .status == 0);
  const std::string rows = "a\tleft\nb\tleft\nc\tleft\nd\tright\ne\tright\nf\tright\n";
  CHECK(box.read("out/anneal.tsv") == "node\tcommunity\n" + rows);
  CHECK(box.read("all") == "node\tanneal\n" + rows);
}

}  // namespace spinodal::test
