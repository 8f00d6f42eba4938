#include "igraph/memory.hpp"

#include <malloc.h>

#include <algorithm>
#include <fstream>
#include <string>

namespace spinodal {

std::optional<std::size_t> kernel_bytes(const char* file, std::string_view key) {
  std::ifstream lines(file);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(key)) return std::stoull(line.substr(key.size())) * 1024;
  }
  return std::nullopt;
}

MemoryMeter::MemoryMeter() {
#ifdef __GLIBC__
  // Pages that earlier work freed would otherwise be reused unseen.
  malloc_trim(0);
#endif
  constexpr char reset_high_water_mark = '5';
  if (std::ofstream("/proc/self/clear_refs") << reset_high_water_mark << std::flush) {
    start_ = kernel_bytes("/proc/self/status", "VmRSS:");
  }
}

std::optional<std::size_t> MemoryMeter::peak_bytes() const {
  const auto peak = kernel_bytes("/proc/self/status", "VmHWM:");
  if (!start_ || !peak) return std::nullopt;
  return *peak - std::min(*peak, *start_);
}

}  // namespace spinodal
