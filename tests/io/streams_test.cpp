// The program among pipes, full disks and scarce memory.
#include "support/catch.hpp"
#include "support/program.hpp"

namespace spinodal::test {
namespace {

TEST_CASE("named pipes serve as input and output") {
  const Sandbox box;
  const Finished piped = box.run(
      "mkfifo in out; gzip <data/karate.edges >in & spinodal detect in -o out & cat out; wait");
  CHECK(piped.column("node").size() == 34);
  CHECK(piped.out == box.run("spinodal detect data/karate.edges").out);
}

TEST_CASE("a closed pipe is reported, and costs no file") {
  const Sandbox box;
  // The graph arrives only after the reader has gone.
  const Finished closed = box.run(
      "mkfifo in; { spinodal detect in --summary s.json; echo $? >status; } |"
      " { exec <&-; cat data/karate.edges >in; }");
  CHECK(box.read("status") == "3\n");
  CHECK_THAT(closed.err, mentions("standard output: cannot write"));
  CHECK(box.has("s.json"));
}

TEST_CASE("a full disk leaves the old output and nothing else") {
  if (!std::filesystem::exists("/dev/full")) return;
  const Sandbox box;
  box.write("out.tsv", "old");
  const std::string before = box.run("ls -A").out;
  const Finished full = box.run("spinodal detect data/karate.edges -o out.tsv --summary /dev/full");
  CHECK(full.status == 3);
  CHECK_THAT(full.err, mentions("/dev/full: cannot write"));
  CHECK(box.read("out.tsv") == "old");
  CHECK(box.run("ls -A").out == before);
}

// The address sanitizer cannot start under a limit on address space.
#if defined(__linux__) && !defined(SPINODAL_SANITIZED)
TEST_CASE("running out of memory is reported, and leaves no output") {
  const Sandbox box;
  box.write("big.graph", "9999999 0\n");
  // Some builds of igraph load OpenBLAS, which reserves memory for each of its threads.
  const Finished starved = box.run(
      "ulimit -v 400000; OPENBLAS_NUM_THREADS=1 spinodal detect big.graph --threads 1 -o out.tsv");
  CHECK(starved.status == 2);
  CHECK_THAT(starved.err, mentions("out of memory"));
  CHECK_FALSE(box.has("out.tsv"));
}
#endif

}  // namespace
}  // namespace spinodal::test
