#include "tasks/cpu_quota.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <limits>

namespace spinodal {
namespace {

constexpr double no_quota = std::numeric_limits<double>::infinity();

/// Version 2 of control groups writes "QUOTA PERIOD" or "max PERIOD" in one file. Version 1 has a
/// file for each, and -1 for no limit.
double quota_of_group(const std::string& folder) {
  double quota = 0;
  double period = 0;
  if (!(std::ifstream(folder + "/cpu.max") >> quota >> period)) {
    std::ifstream(folder + "/cpu.cfs_quota_us") >> quota;
    std::ifstream(folder + "/cpu.cfs_period_us") >> period;
  }
  return quota > 0 && period > 0 ? quota / period : no_quota;
}

}  // namespace

std::optional<unsigned> cpu_quota(const std::string& root) {
  double least = no_quota;
  std::ifstream groups(root + "/proc/self/cgroup");
  for (std::string number, controllers, group; std::getline(groups, number, ':') &&
                                               std::getline(groups, controllers, ':') &&
                                               std::getline(groups, group);) {
    if (!controllers.empty() && !("," + controllers + ",").contains(",cpu,")) continue;
    const std::string top = root + (controllers.empty() ? "/sys/fs/cgroup" : "/sys/fs/cgroup/cpu");
    // A container may see its own group at the top, under a longer name that leads nowhere.
    for (group += '/'; group.contains('/');) {
      group.erase(group.rfind('/'));
      least = std::min(least, quota_of_group(top + group));
    }
  }
  if (least == no_quota) return std::nullopt;
  return static_cast<unsigned>(std::ceil(least));
}

}  // namespace spinodal
