#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/program.hpp"

namespace spinodal::test {

TEST_CASE("scan writes its ranges, and a partition that score reads back") {
  const Sandbox box;
  box.write_edges("g", barbell);
  const Finished run = box.run(
      "spinodal scan g --from 0.1 --to 5 --widest w --partitions p --nesting n --summary s.json");
  REQUIRE(run.status == 0);
  CHECK(run.column("communities") == std::vector<std::string>{"1", "2", "4", "6"});
  CHECK(run.number("to") == near(2.0 / 7));
  CHECK(box.json("s.json")["plateaus.0.communities"].number() == 2);
  CHECK(box.run("spinodal score g w").number("modularity") == near(5.0 / 14));
  CHECK(box.run("cat p").groups("range_2") == "ab|c|d|ef");
  CHECK_THAT(box.run("spinodal score g p").err, mentions("the labels are those in range_0"));
  CHECK(box.run("cat n").column("parent") == std::vector<std::string>{"0", "1", "0", "1"});
  CHECK(box.run("spinodal scan g --from 2 --to 1").status == 1);
}

TEST_CASE("a scan without a plateau still writes a partition") {
  const Sandbox box;
  box.write_edges("g", "ab ac ad bc bd cd");
  REQUIRE(box.run("spinodal scan g --widest w").status == 0);
  CHECK(box.run("spinodal score g w").number("communities") == 1);
}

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
}

}  // namespace spinodal::test
