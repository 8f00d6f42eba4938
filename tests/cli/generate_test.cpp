#include "support/catch.hpp"
#include "support/program.hpp"

namespace spinodal::test {

TEST_CASE("a generated graph and its truth read back") {
  const Sandbox box;
  REQUIRE(box.run("spinodal generate lfr --nodes 500 --degree 12 --mixing 0.2 -o g.edges "
                  "--write-truth g.labels --summary s.json")
              .status == 0);
  const Json summary = box.json("s.json");
  CHECK(summary["nodes"].number() == 500);
  CHECK(summary["degree"].number() == Approx(12).epsilon(0.02));
  CHECK(summary["mixing"].number() == Approx(0.2).margin(0.01));
  const Finished scored = box.run("spinodal score g.edges g.labels");
  CHECK(scored.number("coverage") == near(1 - summary["mixing"].number()));
  CHECK(scored.number("communities") == summary["communities"].number());
}

TEST_CASE("generate follows its seed, and refuses what does not apply") {
  const Sandbox box;
  const std::string command = "spinodal generate planted --nodes 100 --degree 4";
  CHECK(box.run(command).out == box.run(command + " --threads 1").out);
  CHECK(box.run(command).out != box.run(command + " --seed 2").out);
  const Finished refused = box.run("spinodal generate ring --mixing 0.2");
  CHECK(refused.status == 1);
  CHECK_THAT(refused.err, mentions("mixing"));
}

}  // namespace spinodal::test
