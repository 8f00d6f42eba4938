#pragma once

#include <cstddef>
#include <format>
#include <stdexcept>
#include <string>

#include "spinodal/errors.hpp"

namespace spinodal::io {

/// A fault in a file whose name the thrower need not know. Line 0 blames the whole file.
struct BadLine : std::runtime_error {
  BadLine(std::size_t number, const std::string& cause) : std::runtime_error(cause), line(number) {}

  std::size_t line;
};

template <class... Arguments>
[[noreturn]] void fail(std::size_t line, std::format_string<Arguments...> cause,
                       Arguments&&... arguments) {
  throw BadLine(line, std::format(cause, std::forward<Arguments>(arguments)...));
}

/// Runs read(), and turns a BadLine into an InputError that names the file.
template <class Read>
auto blaming_file(const std::string& path, Read read) {
  try {
    return read();
  } catch (const BadLine& bad) {
    throw InputError(path == "-" ? "standard input" : path, bad.line, bad.what());
  }
}

/// Likewise for input that is held in memory.
template <class Read>
auto blaming_no_file(Read read) {
  try {
    return read();
  } catch (const BadLine& bad) {
    throw InputError(bad.what());
  }
}

}  // namespace spinodal::io
