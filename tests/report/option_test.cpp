
#include <format>

#include "commands/commands.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"

namespace spinodal::test {
namespace {

Json data_of_page(const std::string& page) {
  const std::string opening = "type=\"application/json\">";
  const std::size_t start = page.find(opening) + opening.size();
  return Json::parse(page.substr(start, page.find('<', start) - start));
}

}  // namespace

TEST_CASE("a report changes no result, and is refused where it does not apply or would replace") {
  const Sandbox box;
  box.write_edges("g", "ab bc ca cd de ef fd");
  CHECK(box.run("spinodal detect g --report r.html").out == box.run("spinodal detect g").out);
  const Json data = data_of_page(box.read("r.html"));
  CHECK(data["communities.0.conductance"].number() == near(1.0 / 7));
  CHECK(data["communities.0.hubs.0"].text() == "c");
  CHECK(data["picture.links"].size() == 7);

  const std::string graph = box.read("g");
  CHECK(box.run("spinodal detect g --report g").status == 1);
  CHECK(box.read("g") == graph);
  CHECK(box.run("spinodal detect g --report x.html -o x.html").status == 1);
  CHECK(box.run("spinodal detect g --report none/x.html").status == 3);
  CHECK(box.run("spinodal generate ring --report x.html").status == 1);
  CHECK_FALSE(box.has("x.html"));
}

TEST_CASE("a command returns its report to any caller") {
  const Sandbox box;
  Command command = cheeger_command();
  command.options().set("graph", box.path("data/karate.edges").string());
  command.options().set("report", box.path("r.html").string());
  CHECK(data_of_page(command.run().report)["picture.discs"].size() == 34);
  CHECK_FALSE(box.has("r.html"));
}

TEST_CASE("a report on a large cut shows both sides, however small one is") {
  const Sandbox box;
  // A hub joins 320 cliques of six, and one edge lies apart.
  std::string edges = "-1 -2\n";
  for (int node = 0; node < 320 * 6; ++node) {
    const int first = node - node % 6;
    if (node == first) edges += std::format("9999 {}\n", node);
    for (int other = first; other < node; ++other) edges += std::format("{} {}\n", other, node);
  }
  box.write("g", edges);
  REQUIRE(box.run("spinodal cheeger g --report r.html").status == 0);
  const std::string discs = data_of_page(box.read("r.html"))["picture.discs"].dump();
  CHECK_THAT(discs, mentions("\"group\":0"));
  CHECK_THAT(discs, mentions("\"group\":1"));
}

TEST_CASE("a report cuts long names short") {
  const Sandbox box;
  box.write("g", "a " + std::string(1000, 'b') + "\n");
  REQUIRE(box.run("spinodal detect g --report r.html").status == 0);
  CHECK(data_of_page(box.read("r.html"))["picture.discs.1.name"].text() ==
        std::string(200, 'b') + "…");
}

}  // namespace spinodal::test
