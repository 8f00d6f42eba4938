#pragma once

#include <string>

#include "io/stream/bad_line.hpp"
#include "io/stream/limits.hpp"
#include "io/stream/text_stream.hpp"

namespace spinodal::io {

/// A stream a character at a time, for formats in which line ends mean nothing.
class Cursor {
 public:
  explicit Cursor(TextStream& stream) : stream_(stream) {}

  /// The next character, or 0 at the end.
  char peek() {
    if (at_ == block_.bytes.size()) {
      at_ = 0;
      if (!stream_.next_bytes(block_)) return 0;
    }
    return block_.bytes[at_];
  }

  char take() {
    const char byte = peek();
    if (byte != 0) ++at_;
    if (byte == '\n') ++line_;
    return byte;
  }

  bool take_if(char wanted) { return peek() == wanted && take() != 0; }

  /// Appends the next character to a token, which must not outgrow the limit on lines.
  void take_into(std::string& token) {
    if (token.size() == longest_line)
      fail(line_, "a word is longer than {} MiB", longest_line >> 20);
    token += take();
  }

  void skip_line() {
    while (peek() != 0 && take() != '\n') {
    }
  }

  /// Also comments that start with #.
  void skip_space() {
    for (char byte = peek(); byte == ' ' || byte == '\t' || byte == '\n' || byte == '#';
         byte = peek()) {
      if (take() == '#') skip_line();
    }
  }

  [[nodiscard]] std::size_t line() const { return line_; }

 private:
  TextStream& stream_;
  TextBlock block_;
  std::size_t at_ = 0;
  std::size_t line_ = 1;
};

}  // namespace spinodal::io
