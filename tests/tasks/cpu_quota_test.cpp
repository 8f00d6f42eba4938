#include "tasks/cpu_quota.hpp"

#include <filesystem>
#include <map>

#include "support/catch.hpp"
#include "support/program.hpp"

namespace spinodal::test {
namespace {

/// 0 for no limit.
unsigned quota_given(const std::string& groups, const std::map<std::string, std::string>& files) {
  const Sandbox box;
  create_directories(box.path("proc/self"));
  box.write("proc/self/cgroup", groups);
  for (const auto& [name, text] : files) {
    create_directories(box.path("sys/fs/cgroup/" + name).parent_path());
    box.write("sys/fs/cgroup/" + name, text);
  }
  return cpu_quota(box.path("")).value_or(0);
}

}  // namespace

TEST_CASE("the CPU quota is the least from the process's group upwards, rounded up") {
  CHECK(quota_given("0::/\n", {{"cpu.max", "250000 100000\n"}}) == 3);
  CHECK(quota_given("0::/\n", {{"cpu.max", "1000 100000\n"}}) == 1);
  CHECK(quota_given("0::/\n", {{"cpu.max", "max 100000\n"}}) == 0);
  CHECK(quota_given("0::/pod/a:b\n", {{"pod/cpu.max", "200000 100000\n"},
                                      {"pod/a:b/cpu.max", "800000 100000\n"},
                                      {"other/cpu.max", "100000 100000\n"}}) == 2);
  CHECK(quota_given("", {}) == 0);
}

TEST_CASE("the CPU quota is read from version 1 groups too") {
  const std::string groups = "5:cpuset:/small\n4:cpu,cpuacct:/docker/abc\n0::/\n";
  const auto limit = [](const std::string& folder, const std::string& quota) {
    return std::map<std::string, std::string>{{folder + "/cpu.cfs_quota_us", quota},
                                              {folder + "/cpu.cfs_period_us", "100000\n"}};
  };
  CHECK(quota_given(groups, limit("cpu", "400000\n")) == 4);
  CHECK(quota_given(groups, limit("cpu/docker/abc", "200000\n")) == 2);
  CHECK(quota_given(groups, limit("cpu", "-1\n")) == 0);
  CHECK(quota_given(groups, limit("cpu/small", "100000\n")) == 0);
}

}  // namespace spinodal::test
