#pragma once

#include <optional>
#include <string>

namespace spinodal {

/// The cores' worth of time, rounded up, that this process's control group and those above it
/// allow, as a container's CPU limit sets it. Empty if there is no limit. /proc and /sys are looked
/// for under `root`.
std::optional<unsigned> cpu_quota(const std::string& root = "");

}  // namespace spinodal
