#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace spinodal {

/// A line such as "VmRSS:" of one of the kernel's files, in bytes, where the system has it.
std::optional<std::size_t> kernel_bytes(const char* file, std::string_view key);

/// How far the resident memory of the whole process has risen above its level at construction.
/// Each meter resets the process's high-water mark, so only one may run at a time.
class MemoryMeter {
 public:
  MemoryMeter();
  [[nodiscard]] std::optional<std::size_t> peak_bytes() const;

 private:
  std::optional<std::size_t> start_;
};

}  // namespace spinodal
