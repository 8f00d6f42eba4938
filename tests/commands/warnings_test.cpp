#include <algorithm>

#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/program.hpp"

namespace spinodal::test {

TEST_CASE("a useless result gets one line, with its cause and what to try", "[slow]") {
  struct Case {
    std::string command, edges, finding, advice;
  };
  const std::vector<Case> cases{
      {"detect g --resolution 10", barbell, "every node is alone", "too high"},
      {"detect g --resolution 0.1", barbell, "one community", "too low"},
      {"detect g --null constant --resolution 2", barbell, "alone", "--resolution 0.467"},
      {"detect g --min-size 4", barbell, "one community", "--min-size"},
      {"detect g", "ab ac ad bc bd cd", "one community", "higher --resolution"},
      {"detect g", "ab bc ca aa:9 bb:9 cc:9", "alone", "loops"},
      {"detect g", "ab:-1 bc:-1 ac:-1", "alone", "positive"},
      {"detect g", "ab:0 bc:0", "every weight is zero", "--columns"},
      {"detect g", "aa bb", "every edge is a loop", "--columns"},
      {"scan g", "ab:0 bc:0", "every weight is zero", "--columns"},
      {"cheeger g", "ab:0 bc:0", "every weight is zero", "--columns"},
      {"local g --node a", "ab:0 bc:0", "every weight is zero", "--columns"},
      {"cheeger g", "ab bc de", "disconnected", "--largest-component"},
      {"compare g --methods anneal --resolution 10", barbell, "alone", "too high"},
      {"compare g --methods igraph-louvain", barbell + " af:-1", "no method", "notes"},
      {"significance g --resolution 10 --rewirings 3", barbell, "alone", "too high"}};
  const Sandbox box;
  for (const Case& known : cases) {
    INFO(known.command + " on " + known.edges);
    box.write_edges("g", known.edges);
    const Finished run = box.run("spinodal " + known.command + " --summary s.json");
    REQUIRE(run.status == 0);
    const Json warnings = box.json("s.json")["warnings"];
    REQUIRE(warnings.size() == 1);
    CHECK_THAT(warnings["0"].text(),
               mentions(known.finding) && mentions(known.advice) && !mentions("\n"));
    CHECK_THAT(run.err, mentions("warning: " + warnings["0"].text()));
  }
}

TEST_CASE("ordinary runs, and trivial partitions that were asked for, stay quiet", "[slow]") {
  const Sandbox box;
  box.write_edges("g", barbell + " xy");
  box.write_edges("apart", "ab ac bc de df ef");
  box.write_groups("truth", "abc|def|xy");
  box.write_groups("whole", "abcdefxy");
  for (const std::string command :
       {"detect g", "detect apart", "detect g --largest-component --truth truth",
        "score g truth --largest-component", "score g whole", "detect g --communities 1",
        "detect g --spins 1", "detect g --max-size 1", "scan data/karate.edges --effort fast",
        "cheeger g --largest-component"}) {
    INFO(command);
    const Finished run = box.run("spinodal " + command);
    CHECK(run.status == 0);
    CHECK_THAT(run.err, !mentions("warning") && !mentions("note:"));
  }
}

}  // namespace spinodal::test
