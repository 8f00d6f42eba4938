#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/program.hpp"

namespace spinodal::test {

TEST_CASE("significance writes a row a community, and the null distribution") {
  const Sandbox box;
  const Finished run =
      box.run("spinodal significance data/karate.edges --rewirings 20 --summary s.json");
  REQUIRE(run.status == 0);
  CHECK(run.column("log10_p").size() == 4);
  const Json summary = box.json("s.json");
  CHECK(summary["p_value"].number() == near(1.0 / 21));
  CHECK(summary["z"].number() > 5);
  CHECK(summary["null.energies"].size() == 20);
  CHECK_THAT(box.read("s.json"), mentions(R"("kind": "undirected degrees")"));
  CHECK_THAT(run.err, mentions("does not by itself show separate groups"));
}

TEST_CASE("significance tests a given partition, and keeps its labels", "[slow]") {
  const Sandbox box;
  box.write_edges("g", barbell);
  const std::string labels = "node\tcommunity\na\tleft\nb\tleft\nc\t007\nd\t007\ne\t007\nf\t007\n";
  box.write("mine.tsv", labels);
  const Finished run = box.run("spinodal significance g mine.tsv --write-partition copy.tsv");
  REQUIRE(run.status == 0);
  CHECK(run.column("community") == std::vector<std::string>{"007", "left"});
  CHECK(run.column("links") == std::vector<std::string>{"4", "1"});
  CHECK(box.read("copy.tsv") == labels);
  CHECK(box.run("spinodal significance g mine.tsv --write-partition mine.tsv").status == 1);
}

TEST_CASE("significance --partition is refused, and writes nothing") {
  const Sandbox box;
  box.write("mine.tsv", "precious");
  CHECK(box.run("spinodal significance data/karate.edges --partition mine.tsv").status == 1);
  CHECK(box.read("mine.tsv") == "precious");
}

TEST_CASE("significance gives no verdict from too few random graphs") {
  const Sandbox box;
  CHECK_THAT(box.run("spinodal significance data/karate.edges --rewirings 9").err,
             mentions("No verdict"));
}

}  // namespace spinodal::test
