#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

namespace spinodal {

/// An option that is out of range or does not apply, or constraints that cannot hold.
class UsageError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

/// Input that cannot be understood. what() reads "file:line: cause".
class InputError : public std::runtime_error {
 public:
  explicit InputError(const std::string& cause) : std::runtime_error(cause) {}

  /// Lines count from 1; line 0 blames the whole file.
  InputError(const std::string& file, std::size_t line, const std::string& cause)
      : std::runtime_error(file + (line == 0 ? "" : ":" + std::to_string(line)) + ": " + cause),
        file_(file),
        line_(line) {}

  [[nodiscard]] const std::string& file() const { return file_; }
  [[nodiscard]] std::size_t line() const { return line_; }

 private:
  std::string file_;
  std::size_t line_ = 0;
};

/// A result that could not be written.
class OutputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace spinodal
