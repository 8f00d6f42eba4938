#include <csignal>

#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/program.hpp"

namespace spinodal::test {

TEST_CASE("cheeger gives each node's side, the value and its bound") {
  const Sandbox box;
  box.write_edges("g", barbell);
  const Finished run = box.run("spinodal cheeger g --by pairs --summary s.json");
  REQUIRE(run.status == 0);
  CHECK(run.groups("side") == "abc|def");
  const Json summary = box.json("s.json");
  CHECK(summary["cheeger"].number() == near(1.0 / 9));
  CHECK(summary["lower_bound"].number() == Approx(0.438447 / 6));
}

TEST_CASE("every method finds the karate club's sparsest cut") {
  const Sandbox box;
  for (const std::string method : {"best", "anneal", "temper", "cross-entropy", "spectral"}) {
    const std::string options = "--by pairs --effort fast --summary s.json --method " + method;
    REQUIRE(box.run("spinodal cheeger data/karate.edges " + options).status == 0);
    CHECK(box.json("s.json")["cheeger"].number() == near(4.0 / 145));
  }
}

TEST_CASE("cheeger says why a disconnected graph has constant 0") {
  const Sandbox box;
  box.write_edges("g", barbell + " gh");
  const Finished run = box.run("spinodal cheeger g");
  CHECK(run.groups("side") == "abcdef|gh");
  CHECK_THAT(run.err, mentions("disconnected") && mentions("--largest-component"));
  CHECK(box.run("spinodal cheeger g --largest-component").groups("side") == "abc|def");
}

TEST_CASE("cheeger refuses other models and shares that cannot be had") {
  const Sandbox box;
  box.write_edges("signed", "ab bc:-1");
  box.write_edges("path", "ab bc");
  for (const std::string arguments :
       {"signed", "path --directed", "path --min-share 0.6", "path --by nodes --min-share 0.5"}) {
    CHECK(box.run("spinodal cheeger " + arguments).status == 1);
  }
}

TEST_CASE("an interrupted cheeger writes its best cut") {
  const Sandbox box;
  Running running = box.start("exec spinodal cheeger data/lesmis.csv --time-limit 60");
  running.await_work(0.2);
  running.signal(SIGINT);
  const Finished run = running.wait();
  CHECK(run.status == 130);
  CHECK(run.column("side").size() == 77);
}

TEST_CASE("score bounds the Cheeger constant inside communities") {
  const Sandbox box;
  box.write_edges("g", barbell);
  box.write_groups("halves", "abc|def");
  box.write_groups("torn", "abef|cd");
  const Finished run = box.run("spinodal score g halves torn --inner-cheeger --summary s.json");
  CHECK(run.number("inner_cheeger_min_lower") == 1);
  CHECK(run.number("inner_cheeger_min_upper", 1) == 0);
  CHECK(box.json("s.json")["partitions.1.inner_cheeger.mean.upper"].number() == near(0.5));
  const Finished rows = box.run("spinodal score g torn --inner-cheeger --per-community");
  CHECK(rows.number("inner_cheeger_upper", 0) == 0);
  CHECK(rows.number("inner_cheeger_lower", 1) == 1);
}

TEST_CASE("local lists the members and scores them") {
  const Sandbox box;
  box.write_edges("g", "ab:.5 ac:.5 bc:.5 de:.5 df:.5 ef:.5 cd:.5");
  CHECK(box.run("spinodal local g --node a --summary s.json").out == "node\na\nb\nc\n");
  CHECK(box.json("s.json")["cohesion"].number() == near(0.625));
  CHECK(box.json("s.json")["adhesion"].number() == near(-1.25));
  CHECK(box.run("spinodal local g").status == 1);
  const Finished unknown = box.run("spinodal local g --node zed");
  CHECK(unknown.status == 2);
  CHECK_THAT(unknown.err, mentions("zed"));
}

TEST_CASE("local finds the node's own group, unless a resolution is stated") {
  const Sandbox box;
  REQUIRE(box.run("spinodal generate planted --mixing 0.3 -o g.edges").status == 0);
  const std::string local = "spinodal local g.edges --node 0 --summary s.json";
  CHECK(box.run(local).column("node").size() == 100);
  CHECK(box.json("s.json")["resolution"].is_null());
  CHECK(box.run(local + " --resolution 1").column("node").size() > 200);
  CHECK(box.json("s.json")["resolution"].number() == 1);
}

TEST_CASE("local needs a side for a name that both sides use") {
  const Sandbox box;
  box.write("g", "1 2\n2 1\n");
  CHECK_THAT(box.run("spinodal local g --bipartite --node 1").err, mentions("--side"));
  CHECK(box.run("spinodal local g --bipartite --node 1 --side 1").out ==
        "node\tside\n1\t1\n2\t0\n");
}

}  // namespace spinodal::test
