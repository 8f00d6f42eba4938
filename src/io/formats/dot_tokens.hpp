#pragma once

#include <string>

#include "io/stream/cursor.hpp"

namespace spinodal::io {

/// The tokens of Graphviz's DOT language, one at a time.
class DotTokens {
 public:
  /// Besides these, a sign such as '{' is its own kind.
  static constexpr char end = 0;
  static constexpr char word = 'w';
  static constexpr char string = 's';
  static constexpr char link = '-';  ///< Its text is -- or ->.

  explicit DotTokens(TextStream& stream) : cursor_(stream) { advance(); }

  [[nodiscard]] char kind() const { return kind_; }
  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] std::size_t line() const { return line_; }
  [[nodiscard]] bool at_id() const { return kind_ == word || kind_ == string; }

  /// For a graph that declares that charset.
  void read_as_latin1() { latin1_ = true; }

  void advance();
  bool take(char kind);
  bool take_keyword(std::string_view keyword);
  /// These throw BadLine at any other token.
  void expect(char kind);
  std::string take_id();

  [[noreturn]] void reject(std::string_view expected) const;

 private:
  void skip_space_and_comments();
  void read_quoted();
  void read_html();

  Cursor cursor_;
  char kind_ = end;
  std::string text_;
  std::size_t line_ = 1;
  bool latin1_ = false;
};

}  // namespace spinodal::io
