#include "support/catch.hpp"
#include "support/program.hpp"

namespace spinodal::test {
namespace {

/// Resolution 1 merges these cliques in twos and threes.
void write_long_ring(const Sandbox& box) {
  REQUIRE(
      box.run("spinodal generate ring --groups 60 --degree 4 -o ring --write-truth truth").status ==
      0);
}

}  // namespace

TEST_CASE("detect reports the resolution that it chose, and score the same description length") {
  const Sandbox box;
  write_long_ring(box);
  box.run("spinodal detect ring --resolution auto --effort fast -o found --summary s.json");
  const Json summary = box.json("s.json");
  CHECK(summary["communities"].number() == 60);
  CHECK(summary["options.resolution"].text() == "auto");
  CHECK(summary["scale.supported"].text() == "true");
  CHECK(summary["warnings"].size() == 0);
  const Finished scored = box.run("spinodal score ring found --resolution auto");
  CHECK(scored.number("description_length") == near(summary["description_length"].number()));
  CHECK(scored.number("energy") == near(summary["energy"].number()));
  CHECK_THAT(box.run("spinodal detect ring --resolution best").err, mentions("or auto"));
}

TEST_CASE("detect says in its text and summary that a random graph supports no scale") {
  const Sandbox box;
  box.run("spinodal generate planted --groups 1 --nodes 200 --degree 8 -o g");
  const Finished run =
      box.run("spinodal detect g --resolution auto --effort fast --summary s.json");
  CHECK(run.status == 0);
  CHECK_THAT(run.err, mentions("warning: no scale is supported"));
  CHECK(box.json("s.json")["scale.supported"].text() == "false");
  CHECK_THAT(box.run("spinodal scan g --effort fast").err, mentions("no clear scale"));
}

TEST_CASE("every command that takes a resolution takes auto") {
  const Sandbox box;
  const std::string command = GENERATE("sample --effort fast", "significance --rewirings 3",
                                       "local --node 0", "compare --methods anneal --runs 1");
  CAPTURE(command);
  REQUIRE(
      box.run("spinodal " + command + " data/karate.edges --gamma auto --summary s.json").status ==
      0);
  CHECK(box.json("s.json")["resolution"].number() < 0.6);
}

TEST_CASE("compare and bench run auto beside Infomap") {
  const Sandbox box;
  write_long_ring(box);
  const Finished run = box.run(
      "spinodal compare ring --methods auto,anneal,igraph-infomap --effort fast --runs 1 --truth "
      "truth");
  CHECK(run.number("ami", 0) == near(1));
  CHECK(run.number("ami", 1) < 0.9);
  CHECK(run.number("description_length", 0) < run.number("description_length", 1));
  box.write("plan.toml",
            "seeds = 1\nmethods = ['auto', 'igraph-leiden', 'igraph-infomap']\n[[graphs]]\n"
            "path = 'ring'\nresolution = 'auto'\neffort = 'fast'\n");
  CHECK(box.run("spinodal bench plan.toml").column("communities") ==
        std::vector<std::string>(3, "60"));
}

TEST_CASE("scan writes the partition that it advises") {
  const Sandbox box;
  const Finished run =
      box.run("spinodal scan data/karate.edges --write-advised a --summary s.json");
  const auto row = static_cast<std::size_t>(box.json("s.json")["advised_range"].number());
  CHECK(run.number("communities", row) == 2);
  CHECK(box.run("spinodal score data/karate.edges a").number("description_length") ==
        near(run.number("description_length", row)));
}

TEST_CASE("hierarchy writes its levels as columns, as attributes and as a tree") {
  const Sandbox box;
  box.write_edges("g", "ab:3 cd:3 ac ad bc bd ef:3 gh:3 eg eh fg fh de");
  const std::string command = "spinodal hierarchy g --max-size 2 --effort fast";
  const Finished run = box.run(command + " --write-tree tree");
  CHECK(run.groups("level_1") == "abcd|efgh");
  CHECK(run.groups("level_2") == "ab|cd|ef|gh");
  CHECK(box.run("cat tree").column("parent") ==
        std::vector<std::string>{"", "", "0", "0", "1", "1"});
  box.run(command + " -o levels.graphml");
  CHECK_THAT(box.read("levels.graphml"), mentions("attr.name=\"level_2\""));
}

}  // namespace spinodal::test
