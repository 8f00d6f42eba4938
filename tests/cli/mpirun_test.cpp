// These need MPI, so they are hidden from the usual list. CTest runs them together as "mpirun".
#include <string>
#include <vector>

#include "support/catch.hpp"
#include "support/program.hpp"

namespace spinodal::test {
namespace {

/// Keeps Open MPI to shared memory and loopback, and lets it run as root and on few cores.
std::string mpirun(int ranks) {
  return "env OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_pml=ob1 "
         "OMPI_MCA_btl=self,vader OMPI_MCA_oob_tcp_if_include=lo "
         "OMPI_MCA_rmaps_base_oversubscribe=1 "
         "PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe "
         "OMPI_MCA_odls_base_sigkill_timeout=0 "
         "OMPI_MCA_hwloc_base_binding_policy=none ASAN_OPTIONS=detect_leaks=0 "
         "\"${MPIEXEC:-mpiexec}\" -n " +
         std::to_string(ranks) + " ";
}

/// Two ranks, each of which leaves its process number in a file.
std::string two_known_ranks(const std::string& arguments) {
  const auto rank = [&](const std::string& file) {
    return "sh -c 'echo $$ >" + file + "; exec spinodal " + arguments + "'";
  };
  return mpirun(1) + rank("pid0") + " : -n 1 " + rank("pid1");
}

bool says_once(const std::string& text, const std::string& part) {
  return text.contains(part) && text.find(part) == text.rfind(part);
}

}  // namespace

TEST_CASE("mpirun gives the bytes of a single process", "[.mpirun]") {
  const Sandbox box;
  const auto [ranks, command, note] = GENERATE(table<int, std::string, std::string>(
      {{2, "detect - --work 30 <data/lesmis.csv", "spread over 2 ranks"},
       {3, "detect data/lesmis.csv --method temper --work 60", "spread over 3 ranks"},
       {2, "significance data/karate.edges --work 8", "spread over 2 ranks"},
       {2, "score data/karate.edges data/karate.labels", "rank 0 worked alone"}}));
  const Finished spread = box.run(mpirun(ranks) + "spinodal " + command);
  INFO(spread.err);
  CHECK(spread.status == 0);
  CHECK(spread.out == box.run("spinodal " + command).out);
  CHECK(says_once(spread.err, note));
}

TEST_CASE("an error on any rank ends the job with its status and one message", "[.mpirun]") {
  const Sandbox box;
  box.run("mkdir other; echo a b >other/g.edges; echo a c >g.edges");
  const auto [command, status, message] = GENERATE(table<std::string, int, std::string>(
      {{"detect g.edges -o no/such.tsv : -n 1 spinodal detect g.edges -o no/such.tsv", 3,
        "no/such"},
       {"detect g.edges : -n 1 spinodal detect g.edges --seed 2", 1, "differ in their arguments"},
       {"detect g.edges : -n 1 env -C other spinodal detect g.edges", 2, "the same input files"}}));
  const Finished failed = box.run(mpirun(1) + "spinodal " + command);
  INFO(failed.err);
  CHECK(failed.status == status);
  CHECK(failed.out.empty());
  CHECK(says_once(failed.err, message));
}

TEST_CASE("a lost rank ends bench with an error, and the same command resumes", "[.mpirun]") {
  const Sandbox box;
  box.write("plan.toml", R"(
    seeds = 8
    graphs = ["data/karate.edges"]
    methods = [{ method = "anneal", work = 5 }, { method = "igraph-louvain", time-limit = 0.1 }])");
  const Finished lost =
      box.run(two_known_ranks("bench plan.toml -o out") +
              " & until [ -e out/runs/000003.json ] || ! kill -0 $!; do sleep 0.005; done;"
              "kill -KILL $(<pid1); wait $!");
  CHECK(lost.status != 0);
  CHECK(!box.has("out/runs.tsv"));

  const double stored = std::stod(box.run("ls out/runs/*.json | wc -l").out);
  REQUIRE(box.run(mpirun(3) + "spinodal bench plan.toml -o out --summary s.json").status == 0);
  CHECK(box.json("s.json")["runs.resumed"].number() == stored);
  const Finished runs{0, box.read("out/runs.tsv"), ""};
  CHECK(runs.column("status") == std::vector<std::string>(16, "ok"));
  box.write("ours.toml",
            "seeds = 8\ngraphs = ['data/karate.edges']\nmethods = ['anneal']\nwork = 5");
  std::vector<std::string> ours = runs.column("energy");
  ours.resize(8);
  CHECK(ours == box.run("spinodal bench ours.toml").column("energy"));
}

}  // namespace spinodal::test
