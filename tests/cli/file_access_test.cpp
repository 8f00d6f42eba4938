#include <sys/xattr.h>

#include <array>

#include "support/catch.hpp"
#include "support/program.hpp"

namespace spinodal::test {
namespace {

const std::string replace_output = "spinodal detect data/karate.edges -q -o out/found.tsv";

}  // namespace

TEST_CASE("a replaced output keeps its access control list") {
  // The second folder would give a new file an entry that the old one lacks.
  const std::string grant =
      GENERATE("setfacl -m u:4321:rw,g::- out/found.tsv", "setfacl -d -m u:4321:rw out");
  const Sandbox box;
  if (box.run("mkdir out && echo old > out/found.tsv && chmod 640 out/found.tsv && " + grant)
          .status != 0) {
    WARN("SKIPPED: no setfacl, or no lists on this file system");
    return;
  }
  const std::string before = box.run("getfacl out/found.tsv").out;
  REQUIRE(box.run(replace_output).status == 0);
  CHECK(box.read("out/found.tsv") != "old\n");
  CHECK(box.run("getfacl out/found.tsv").out == before);
}

TEST_CASE("a replaced output keeps its extended attributes") {
  const Sandbox box;
  box.run("mkdir out && echo old > out/found.tsv");
  const std::filesystem::path path = box.path("out/found.tsv");
  const std::string origin(
      "survey\0"
      "7",
      8);
  if (setxattr(path.c_str(), "user.origin", origin.data(), origin.size(), 0) != 0) {
    WARN("SKIPPED: no extended attributes on this file system");
    return;
  }
  REQUIRE(setxattr(path.c_str(), "user.checked", "", 0, 0) == 0);
  REQUIRE(box.run(replace_output).status == 0);
  std::array<char, 8> kept{};
  CHECK(getxattr(path.c_str(), "user.origin", kept.data(), kept.size()) == 8);
  CHECK(std::string(kept.data(), kept.size()) == origin);
  CHECK(getxattr(path.c_str(), "user.checked", nullptr, 0) == 0);
}

}  // namespace spinodal::test
