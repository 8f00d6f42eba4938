#include "support/program.hpp"

#include <csignal>

#include "commands/commands.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"

namespace spinodal::test {
namespace {

void check_failure(const Sandbox& box, const std::string& arguments, int status,
                   const std::string& cause) {
  INFO(arguments);
  const Finished run = box.run("spinodal " + arguments);
  CHECK(run.status == status);
  CHECK_THAT(run.err, mentions(cause));
  CHECK(run.out.empty());
}

}  // namespace

TEST_CASE("help lists every command, and each command's options and examples") {
  const Sandbox box;
  const std::string overview = box.run("spinodal --help").out;
  for (const Command& command : all_commands()) {
    const std::string name(command.info().name);
    CHECK_THAT(overview, mentions(name));
    const Finished help = box.run("spinodal " + name + " --help");
    CHECK(help.status == 0);
    CHECK_THAT(help.out, mentions("Examples:") && mentions("\n  spinodal " + name + " "));
    for (const Option& option : command.options().all()) {
      CHECK_THAT(help.out, mentions(option.label()));
    }
  }
  CHECK(box.run("spinodal help score").out == box.run("spinodal score -h").out);
  CHECK(box.run("spinodal --version").out == "spinodal " + std::string(version()) + "\n");
}

TEST_CASE("wrong usage is status 1, with its cause") {
  const Sandbox box;
  box.write_edges("g", barbell);
  check_failure(box, "", 1, "give a command");
  check_failure(box, "cluster g", 1, "detect");
  check_failure(box, "detect", 1, "needs GRAPH");
  check_failure(box, "score g", 1, "needs PARTITION");
  check_failure(box, "detect g h", 1, "'h'");
  check_failure(box, "detect g --seed", 1, "--seed");
  check_failure(box, "detect g --seed 1 --seed 2", 1, "twice");
  check_failure(box, "detect g --resolution -1", 1, "--resolution takes a number from 0");
  check_failure(box, "detect g --directed --undirected", 1, "one of --directed and");
  check_failure(box, "detect g --null constant", 1, "needs --resolution");
  check_failure(box, "detect g --negative-resolution 2", 1, "negative weights");
  check_failure(box, "score g p --effort fast", 1, "no option '--effort'");
  check_failure(box, "score g p --pairs x", 1, "two or more");
  check_failure(box, "score g p -o x.gml", 1, "writes a table");
  check_failure(box, "score - -", 1, "share standard input");
}

TEST_CASE("bad input is status 2, and leaves the old output") {
  const Sandbox box;
  box.write("g", "a b 1\nb c abc\n");
  box.write("old", "precious");
  check_failure(box, "detect g -o old --summary s.json", 2, "g:2");
  check_failure(box, "detect absent", 2, "absent");
  CHECK(box.read("old") == "precious");
  CHECK_FALSE(box.has("s.json"));
}

TEST_CASE("an output that cannot be written is status 3, before any input is read") {
  const Sandbox box;
  for (const std::string option : {"-o", "--summary", "--trace"}) {
    check_failure(box, "detect absent " + option + " nowhere/x", 3, "nowhere/x");
  }
  check_failure(box, "detect absent -o data", 3, "data");
}

TEST_CASE("an output never replaces an input or another output") {
  const Sandbox box;
  box.write_edges("g", barbell);
  box.write_groups("p", "abc|def");
  const std::string graph = box.read("g");
  create_symlink(box.path("g"), box.path("link"));
  check_failure(box, "detect g -o ./g", 1, "GRAPH");
  check_failure(box, "detect g --summary link", 1, "GRAPH");
  check_failure(box, "detect - -o g < g", 1, "GRAPH");
  check_failure(box, "detect g >> g", 1, "GRAPH");
  check_failure(box, "detect g --truth p --trace p", 1, "--truth");
  check_failure(box, "detect g -o x --summary data/../x", 1, "--output");
  check_failure(box, "detect g --summary -", 1, "share standard output");
  CHECK(box.read("g") == graph);
  CHECK(box.run("spinodal detect g -o /dev/null --trace /dev/null --summary -").out[0] == '{');
}

TEST_CASE("a closed pipe is status 3, and the files are still written") {
  const Sandbox box;
  const Finished run = box.run(
      "mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; "
      "spinodal detect data/karate.edges --summary s.json >&4");
  CHECK(run.status == 3);
  CHECK(box.json("s.json")["nodes"].number() == 34);
}

TEST_CASE("a file that outgrows its limit is status 3, and no output is replaced") {
  const Sandbox box;
  box.write("old", "precious");
  const Finished run =
      box.run("ulimit -f 1; spinodal detect data/karate.edges -o old --summary s.json");
  CHECK(run.status == 3);
  CHECK(box.read("old") == "precious");
  CHECK_FALSE(box.has("s.json"));
}

// The address sanitizer cannot start under a memory limit.
#ifndef SPINODAL_SANITIZED
TEST_CASE("running out of memory is status 2") {
  const Finished run = Sandbox().run("ulimit -v 400000; spinodal detect - < <(yes 'a b')");
  CHECK(run.status == 2);
  CHECK_THAT(run.err, mentions("memory"));
}

TEST_CASE("at every memory limit a command succeeds, or says that memory ran out") {
  const Sandbox box;
  REQUIRE(box.run("spinodal generate planted --nodes 20000 -o g").status == 0);
  box.write("plan.toml", "graphs = ['g']\nmethods = ['anneal']\neffort = 'fast'");
  const std::string command = GENERATE("detect g --effort fast -o p.gml", "bench plan.toml");
  const auto run_within = [&](int megabytes, const std::string& arguments) {
    return box.run("ulimit -v " + std::to_string(megabytes * 1024) + "; spinodal " + arguments);
  };
  // Below this the system cannot even load the libraries.
  int limit = 32;
  while (limit < 1024 && run_within(limit, "--version").status != 0) limit += 8;
  int failures = 0;
  for (; limit < 4096; limit += 1 + failures++ / 4) {
    const Finished run = run_within(limit, command + " --threads 4");
    if (run.status == 0) break;
    CAPTURE(command, limit);
    CHECK(run.status == 2);
    CHECK_THAT(run.err, mentions("memory"));
  }
  CHECK((failures > 0 && limit < 4096));
  CHECK(box.run("ls -A | grep -F .spinodal-").out.empty());
}
#endif

TEST_CASE("Ctrl-C, SIGTERM and SIGHUP write the best partition so far") {
  const int signal = GENERATE(SIGINT, SIGTERM, SIGHUP);
  const Sandbox box;
  Running running = box.start(
      "exec env --default-signal spinodal detect data/karate.edges --time-limit 600 --summary "
      "s.json");
  running.await_work(0.4);
  running.signal(signal);
  const Finished run = running.wait();
  CHECK(run.status == 128 + signal);
  CHECK(run.column("community").size() == 34);
  CHECK(box.json("s.json")["stopped_by"].text() == "interrupt");
}

TEST_CASE("under nohup, SIGHUP stops nothing") {
  const Sandbox box;
  Running running = box.start("exec nohup spinodal detect -");
  running.await_reading();
  running.signal(SIGHUP);
  running.signal(SIGTERM);
  CHECK(running.wait().status == 128 + SIGTERM);
}

TEST_CASE("an interrupt while reading ends the program and leaves no file") {
  const int signal = GENERATE(SIGINT, SIGTERM, SIGHUP);
  const Sandbox box;
  create_directory(box.path("results"));
  Running running = box.start("exec env --default-signal spinodal detect - -o results/p.tsv");
  running.await_reading();
  running.signal(signal);
  CHECK(running.wait().status == 128 + signal);
  CHECK(is_empty(box.path("results")));
}

TEST_CASE("a signal that ends the program while it writes leaves no temporary file") {
  const Sandbox box;
  // The truth is written after the edges, and fills a pipe that nobody reads.
  const std::string start =
      "mkfifo pipe; exec 3<>pipe; mkdir results; set -m; ulimit -c 0; "
      "env --default-signal spinodal generate ring --groups 20000 --degree 1 -o results/g "
      "--write-truth pipe & "
      "read -n 1 <&3; ls -A results; ";
  const int signal =
      GENERATE(SIGINT, SIGTERM, SIGQUIT, SIGABRT, SIGUSR1, SIGALRM, SIGXCPU, SIGRTMAX);
  const Finished run =
      box.run(start + "while kill -" + std::to_string(signal) + " $!; do sleep 0.1; done; wait $!");
  CHECK_THAT(run.out, mentions(".spinodal-"));
  CHECK(run.status == 128 + signal);
  CHECK(is_empty(box.path("results")));
}

TEST_CASE("an output may not be named for a format that is only read") {
  const Sandbox box;
  check_failure(box, "generate ring -o ring.mtx", 1, ".mtx");
  check_failure(box, "detect data/karate.edges -o found.gexf.gz", 1, ".graphml");
  CHECK(box.run("spinodal generate ring -o g.ncol && spinodal detect g.ncol").status == 0);
}

TEST_CASE("the summary of a bench may not replace a file of its folder") {
  check_failure(Sandbox(), "bench plan.toml -o out --summary out/plan.json", 1, "--summary");
}

}  // namespace spinodal::test
