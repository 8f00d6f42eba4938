#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "bench/measure.hpp"

namespace spinodal::bench {

/// Where a run took place.
struct Platform {
  std::string version;
  std::string igraph_version;
  std::string compiler;
  std::string system;
  std::string cpu;
  unsigned cores = 0;
  double memory_gb = 0;

  static auto fields(auto& self) {
    return std::tie(self.version, self.igraph_version, self.compiler, self.system, self.cpu,
                    self.cores, self.memory_gb);
  }
};

Platform this_platform();

/// All that is kept of one run of a plan.
struct RunRecord {
  std::size_t run = 0;
  std::string status;
  std::string note{};
  std::uint32_t input_checksum = 0;  ///< Of the files that it read.
  double nodes = undefined;
  double edges = undefined;
  Measures measures{};
  /// Seconds, and the modularity reached by then.
  std::vector<std::array<double, 2>> trace{};
  Platform platform{};

  static auto fields(auto& self) {
    return std::tie(self.run, self.status, self.note, self.input_checksum, self.nodes, self.edges,
                    self.measures, self.trace, self.platform);
  }
};

}  // namespace spinodal::bench
