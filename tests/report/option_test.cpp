#include <format>

#include "commands/commands.hpp"
#include "frontend/results/report_members.hpp"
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
  CHECK(data["community_columns.conductance.0"].number() == near(1.0 / 7));
  CHECK(data["members.name"].dump() == R"(["a","b","c","d","e","f"])");
  CHECK(data["members.hundredths.participation"].dump() == "[0,0,44,44,0,0]");
  CHECK(data["closest.0"].dump() == R"([{"rank":1,"weight":1.0}])");
  CHECK(data["picture.links"].size() == 3 * 7);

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
  CHECK(data_of_page(box.read("r.html"))["members.name.1"].text() == std::string(200, 'b') + "…");
}

TEST_CASE("a report sets the communities against the truth, and leaves out nodes without one") {
  const Sandbox box;
  box.write_edges("g", "ab bc ca cd de ef fd");
  box.write("truth", "node group\na x\nb x\nc y\nd y\ne y\n");
  REQUIRE(box.run("spinodal detect g --truth truth --report r.html").status == 0);
  const Json data = data_of_page(box.read("r.html"));
  CHECK(data["confusion"].dump() == R"({"groups":["y","x"],"counts":[[1,2,0],[2,0,0],[0,0,0]]})");
  CHECK(data["categories.0.values"].dump() == "[0,0,1,1,1,null]");
  CHECK(data["categories.0.dominant.share"].dump() == "[0.667,1.0]");
}

TEST_CASE("a report names the options that shaped the result, and no others") {
  const Sandbox box;
  box.run(
      "spinodal detect data/karate.edges --gamma 2 --no-header --threads 1 -q -o o --trace t "
      "--report r.html");
  CHECK(data_of_page(box.read("r.html"))["given"].dump() ==
        R"(["--no-header","--resolution","2"])");
}

TEST_CASE("communities list equally many members when their names would overflow a page") {
  // Names of 200 bytes leave room for 40,000.
  TextList names;
  std::vector<std::vector<NodeId>> communities(3);
  for (NodeId node = 0; node < 50'010; ++node) {
    names.push_back(std::string(200, 'n'));
    communities[node < 50'000 ? node % 2 : 2].push_back(node);
  }
  const NodeNames long_names(std::move(names));
  CHECK(member_quota(long_names, communities) == (40'000 - 10) / 2);
  CHECK(member_quota(long_names, std::span(communities).subspan(1)) == 25'000);
}

}  // namespace spinodal::test
