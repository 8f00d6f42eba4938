#include <cstdio>
#include <format>
#include <map>

#include "support/catch.hpp"
#include "support/program.hpp"
#include "text/join.hpp"

namespace spinodal::test {
namespace {

struct PageCase {
  std::string arguments;
  std::vector<std::string> charts;  ///< Some of their titles.
};

const std::vector<std::string> hostile_names = {"</script><script>document.title=1</script>",
                                                "<img src=x onerror=document.title=2>",
                                                "<!--<script>",
                                                "]]>&amp;'\\ ${x} $& %DATA%",
                                                "<b>Zoë 東京</b>",
                                                "__proto__",
                                                "constructor"};

const std::map<std::string, PageCase> page_cases = {
    {"detect",
     {"detect data/karate.edges --method temper",
      {"The graph by community", "Sizes", "Conductance", "Energy against time", "Specific heat"}}},
    {"score",
     {"score data/karate.edges data/karate.labels --truth data/karate.labels",
      {"The matrix by community", "Against the truth"}}},
    {"slices", {"detect data/office.tsv --window 1w --effort fast", {"Flow between slices"}}},
    {"bound", {"bound data/karate.edges data/karate.labels", {"The gap"}}},
    {"attributes", {"detect teams.gml", {"The graph by community"}}},
    {"learning", {"detect data/davis.tsv --bipartite --method cross-entropy", {"Learning"}}},
    {"large", {"detect ring.tsv --effort fast", {"The graph by community", "Sizes"}}},
    {"cheeger", {"cheeger data/karate.edges", {"The graph by side", "Cut value against time"}}},
    {"compare",
     {"compare data/karate.edges --methods anneal,igraph-leiden", {"Quality and time", "Sizes"}}},
    {"sample", {"sample data/karate.edges --effort fast", {"Confidence", "The least sure nodes"}}},
    {"optima", {"sample data/karate.edges --optima 3 --effort fast", {"Distinct optima"}}},
    {"scan",
     {"scan data/karate.edges --effort fast", {"Resolution plateaus", "Description length"}}},
    {"hierarchy", {"hierarchy data/karate.edges --max-size 5 --effort fast", {"Levels"}}},
    {"significance", {"significance data/karate.edges --rewirings 9", {"Against chance"}}},
    {"bench", {"bench plan.toml", {"Quality and time", "Modularity Q", "Seconds"}}},
    {"sweep",
     {"bench sweep.toml", {"AMI with the truth", "Paired differences", "Differences by mixing"}}},
    {"lone", {"detect loop.tsv", {"The graph by community"}}},
    {"hostile", {"detect '<b>.tsv' --pin pins.tsv --truth \"it's <b>\"", {"Against the truth"}}}};

void write_page_inputs(const Sandbox& box) {
  box.run("spinodal generate ring --groups 320 -o ring.tsv");
  box.write("loop.tsv", "a\ta\n");
  box.write("plan.toml",
            "methods = ['anneal', 'igraph-louvain']\n[[graphs]]\npath = 'data/karate.edges'\n");
  box.write("sweep.toml",
            "replicates = 3\nmethods = ['anneal', 'igraph-louvain']\neffort = 'fast'\n[[graphs]]\n"
            "generate = 'planted'\nname = '<b>'\nnodes = 60\nmixing = [0.3, 0.4, 0.5]\n");
  std::string edges = "from\tto\n";
  std::string truth = "node\tgroup\n";
  for (const std::string& name : hostile_names) {
    edges += "hub\t" + name + "\n";
    truth += std::format("{0}\t{0}\n", name);
  }
  box.write("it's <b>", truth);
  box.write("<b>.tsv", edges + "hub\tnot\xef\xbf\xbfxml\n");
  box.write("pins.tsv", "node\tcommunity\nhub\t<b>pinned</b>\n");
  // Two cliques of six, each of one team.
  std::string teams = "graph [\n";
  for (int node = 0; node < 12; ++node) {
    teams += std::format("node [ id {} __proto__ \"<b>team {}\" ]\n", node, node / 6);
    for (int other = node - node % 6; other < node; ++other) {
      teams += std::format("edge [ source {} target {} ]\n", other, node);
    }
  }
  box.write("teams.gml", teams + "]\n");
}

/// What visit.html finds in each page. Chromium is given no way to resolve a host.
Json visit_pages(const Sandbox& box, const std::vector<std::string>& names) {
  std::filesystem::copy_file(SPINODAL_VISIT_PAGE, box.path("visit.html"));
  const Finished browser = box.run(std::format(
      "HOME=$PWD timeout 120 chromium --headless --no-sandbox --disable-gpu "
      "--user-data-dir=profile --log-level=3 "
      "--disable-background-networking --no-proxy-server --host-resolver-rules='MAP * ~NOTFOUND' "
      "--allow-file-access-from-files --dump-dom \"file://$PWD/visit.html?{}\"",
      joined(names, ",")));
  INFO(browser.err);
  const std::size_t start = browser.out.find("<body>{");
  REQUIRE(start != std::string::npos);
  const std::size_t first = browser.out.find('{', start);
  return Json::parse(browser.out.substr(first, browser.out.rfind('}') + 1 - first));
}

void check_chart(const Json& chart) {
  const std::string title = chart["title"].text();
  CAPTURE(title);
  CHECK(chart["tips"].size() > 0);
  CHECK(chart["saved_tips"].number() == static_cast<double>(chart["tips"].size()));
  CHECK(chart["saved_as"].text().ends_with(".svg"));
  CHECK(chart["fits"].text() == "true");
  CHECK(chart["has_bad_number"].text() == "false");
}

/// By title, the first of the charts that have it.
std::map<std::string, Json> checked_charts(const Json& charts) {
  std::map<std::string, Json> titled;
  for (std::size_t index = 0; index < charts.size(); ++index) {
    const Json chart = charts[std::to_string(index)];
    check_chart(chart);
    titled.emplace(chart["title"].text(), chart);
  }
  return titled;
}

void check_exploring(const Json& page) {
  CHECK(page["zoom_returns"].text() == "true");
  CHECK(checked_charts(page["clicked.charts"]).contains("Inside"));
  CHECK(page["found.first"].text() == page["found.name"].text());
  CHECK_THAT(page["found.members"].dump(), mentions(page["found.name"].dump()));
  CHECK(page["found.picked"].number() == 1);
  CHECK(page["sorted.0.0"].number() >= page["sorted.1.0"].number());
}

void check_page(const Json& page, const PageCase& expected) {
  REQUIRE(page["errors"].dump() == "[]");
  const std::map<std::string, Json> charts = checked_charts(page["charts"]);
  for (const std::string& title : expected.charts) {
    CAPTURE(title);
    REQUIRE(charts.contains(title));
    const bool is_picture = title.starts_with("The graph") || title.starts_with("The matrix") ||
                            title.starts_with("Flow") || title == "Levels";
    CHECK(charts.at(title)["axes"].size() == (is_picture ? 0 : 2));
  }
  if (page.contains("found")) check_exploring(page);
  for (const char* unknown : {"undefined", "NaN", "–.", "– "}) {
    CHECK_THAT(page["method"].text(), !mentions(unknown));
  }
  CHECK(page["foreign_elements"].number() == 0);
  CHECK(page["scripts"].number() == 3);
}

}  // namespace

TEST_CASE("every report draws, answers the pointer and saves its charts in Chromium", "[slow]") {
  const Sandbox box;
  if (box.run("command -v chromium").status != 0) {
    std::puts("SKIPPED: chromium is not installed");
    return;
  }
  write_page_inputs(box);
  std::vector<std::string> names;
  for (const auto& [name, page] : page_cases) {
    const Finished run = box.run(std::format("spinodal {} --report {}.html", page.arguments, name));
    INFO(run.err);
    REQUIRE(run.status == 0);
    names.push_back(name);
  }
  const Json pages = visit_pages(box, names);
  for (const auto& [name, page] : page_cases) {
    INFO(name);
    check_page(pages[name], page);
  }

  CHECK(pages["runs_that_overflow"].dump() == "[]");
  // The club's 34 members, and a legend of four.
  CHECK(pages["detect.charts.0.tips"].size() == 34 + 4);
  // The president has 17 friends, the instructor 16, and one member only one.
  CHECK(pages["detect.sorted.0"].dump().starts_with("[17,16,12,"));
  CHECK(pages["detect.sorted.1"].dump().starts_with("[1,2,2,"));
  for (const char* phrase : {"The undirected graph of 34 nodes and 78 edges", "at resolution 1.",
                             "parallel tempering", "The seed was 1.", "were --method temper,",
                             "Physical Review E 74, 016110", "Exchange Monte Carlo"}) {
    CHECK_THAT(pages["detect.method"].text(), mentions(phrase));
  }
  CHECK(pages["sweep.charts.0.axes"].dump() == R"(["mixing","AMI with the truth"])");
  CHECK(pages["sweep.charts.0.intervals"].number() == 2 * 3);
  CHECK(pages["bench.charts.0.intervals"].number() == 0);
  CHECK(pages["score.clicked.members"].size() == 17);
  CHECK(pages["attributes.clicked.title"].text() == "community 0: 100% <b>team 0");
  CHECK(pages["large.clicked.title"].text().starts_with("community 0: around "));

  CHECK_THAT(pages["hostile.method"].text(), mentions("--truth 'it'\\''s <b>'"));
  CHECK(pages["hostile.title"].text() == "Communities of <b>.tsv");
  CHECK_THAT(pages["hostile.text"].text(), mentions("<b>pinned</b>"));
  for (const std::string& name : hostile_names) {
    const Json tip = std::format(
        "{0}\ncommunity: <b>pinned</b>\nneighbours: 1\nrole: ultra-peripheral\nknown group: {0}",
        name);
    CHECK_THAT(pages["hostile.charts.0.tips"].dump(), mentions(tip.dump()));
    CHECK_THAT(pages["hostile.clicked.members"].dump(), mentions(Json(name).dump()));
  }
}

}  // namespace spinodal::test
