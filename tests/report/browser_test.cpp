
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
                                                "__proto__"};

const std::map<std::string, PageCase> page_cases = {
    {"detect",
     {"detect data/karate.edges --method temper",
      {"The graph by community", "Sizes", "Conductance", "Energy against time", "Specific heat"}}},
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
    {"bench", {"bench plan.toml", {"Quality and time", "Modularity", "Time"}}},
    {"lone", {"detect loop.tsv", {"The graph by community"}}},
    {"hostile", {"detect '<b>.tsv' --pin pins.tsv", {"The graph by community"}}}};

void write_page_inputs(const Sandbox& box) {
  box.run("spinodal generate ring --groups 320 -o ring.tsv");
  box.write("loop.tsv", "a\ta\n");
  box.write("plan.toml",
            "methods = ['anneal', 'igraph-louvain']\n[[graphs]]\npath = 'data/karate.edges'\n");
  std::string edges = "from\tto\n";
  for (const std::string& name : hostile_names) edges += "hub\t" + name + "\n";
  box.write("<b>.tsv", edges + "hub\tnot\xef\xbf\xbfxml\n");
  box.write("pins.tsv", "node\tcommunity\nhub\t<b>pinned</b>\n");
}

/// What visit.html finds in each page. Chromium is given no way to resolve a host.
Json visit_pages(const Sandbox& box, const std::vector<std::string>& names) {
  std::filesystem::copy_file(SPINODAL_VISIT_PAGE, box.path("visit.html"));
  const Finished browser = box.run(std::format(
      "HOME=$PWD timeout 120 chromium --headless --no-sandbox --disable-gpu "
      "--user-data-dir=profile "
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

void check_page(const Json& page, const PageCase& expected) {
  std::map<std::string, std::size_t> axes;
  for (std::size_t index = 0; index < page["charts"].size(); ++index) {
    const Json chart = page["charts"][std::to_string(index)];
    check_chart(chart);
    axes[chart["title"].text()] = chart["axes"].size();
  }
  for (const std::string& title : expected.charts) {
    CAPTURE(title);
    REQUIRE(axes.contains(title));
    CHECK(axes[title] == (title.starts_with("The graph") || title == "Levels" ? 0 : 2));
  }
  CHECK(page["foreign_elements"].number() == 0);
  CHECK(page["scripts"].number() == 2);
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

  // The club's 34 members, and a legend of four.
  CHECK(pages["detect.charts.0.tips"].size() == 34 + 4);
  CHECK(pages["hostile.title"].text() == "Communities of <b>.tsv");
  CHECK_THAT(pages["hostile.text"].text(), mentions("<b>pinned</b>"));
  for (const std::string& name : hostile_names) {
    const std::string tip = Json(name + "\ncommunity: <b>pinned</b>\nneighbours: 1").dump();
    CHECK_THAT(pages["hostile.charts.0.tips"].dump(), mentions(tip));
  }
}

}  // namespace spinodal::test
