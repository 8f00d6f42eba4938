#include "bench/record.hpp"

#include <sys/utsname.h>

#include <boost/config.hpp>
#include <format>
#include <fstream>

#include "igraph/baselines.hpp"
#include "igraph/memory.hpp"
#include "tasks/parallel.hpp"

namespace spinodal::bench {
namespace {

std::string cpu_model(const char* otherwise) {
  std::ifstream lines("/proc/cpuinfo");
  for (std::string line; std::getline(lines, line);) {
    const std::size_t colon = line.find(": ");
    if (line.starts_with("model name") && colon != std::string::npos) return line.substr(colon + 2);
  }
  return otherwise;
}

}  // namespace

Platform this_platform() {
  utsname system{};
  uname(&system);
  const auto memory = static_cast<double>(kernel_bytes("/proc/meminfo", "MemTotal:").value_or(0));
  return {.version = SPINODAL_VERSION,
          .igraph_version = igraph_version_text(),
          .compiler = BOOST_COMPILER,
          .system = std::format("{} {}", +system.sysname, +system.release),
          .cpu = cpu_model(system.machine),
          .cores = available_threads(),
          .memory_gb = std::round(memory / 1e8) / 10};
}

}  // namespace spinodal::bench
