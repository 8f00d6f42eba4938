#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/program.hpp"

namespace spinodal::test {

TEST_CASE("detect passes limits on counts and sizes to the solver", "[slow]") {
  const Sandbox box;
  box.write_edges("g", barbell);
  box.run("spinodal detect g --communities 3 --summary s.json");
  CHECK(box.json("s.json")["modularity"].number() == near(19.0 / 98));
  CHECK(box.run("spinodal detect g --spins 1").groups() == "abcdef");
  CHECK(box.run("spinodal detect g --max-size 2").groups() == "ab|cd|ef");
  CHECK(box.run("spinodal detect g --min-size 4").groups() == "abcdef");
  CHECK(box.run("spinodal detect g --communities 7").status == 1);
  CHECK(box.run("spinodal detect g --min-size 4 --max-size 5").status == 1);
}

TEST_CASE("pinned communities keep the user's labels, and the others take free numbers") {
  const Sandbox box;
  box.write_edges("g", barbell + " xy");
  box.write("pins", "c\tred\nf\tred\na\t0\n");
  CHECK(box.run("spinodal detect g --pin pins").column("community") ==
        std::vector<std::string>{"0", "0", "red", "red", "red", "red", "1", "1"});
}

TEST_CASE("a pin for a node that the graph lacks is refused") {
  const Sandbox box;
  box.write_edges("g", barbell);
  box.write("pins", "a\t1\ntypo\t2\n");
  const Finished run = box.run("spinodal detect g --pin pins");
  CHECK(run.status == 2);
  CHECK_THAT(run.err, mentions("'typo'"));
}

TEST_CASE("a start may lack nodes") {
  const Sandbox box;
  box.write_edges("g", barbell);
  box.write_groups("start", "ab|de");
  const Finished run = box.run("spinodal detect g --initial start");
  CHECK(run.groups() == "abc|def");
  CHECK_THAT(run.err, mentions("lacks 2 nodes"));
}

}  // namespace spinodal::test
