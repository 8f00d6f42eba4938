// Splitting the text of a table into rows and fields. A space as the delimiter stands for any run
// of spaces and tabs.
#pragma once

#include <cstddef>
#include <forward_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace spinodal::io {

inline bool is_comment_mark(char byte) {
  return byte == '#' || byte == '%';
}

/// The text up to the end of its last whole row. A quoted field may hold line ends.
std::string_view whole_rows(std::string_view text, char delimiter);

/// Fields come trimmed and unquoted, and stay valid as long as the scanner and its text do.
class RowScanner {
 public:
  /// The text must end with a line feed.
  RowScanner(std::string_view text, char delimiter, std::size_t first_line = 1);

  /// Moves to the next row that is neither empty nor a plain comment. Throws BadLine.
  bool next();

  /// Without the empty ones at the end of the row.
  [[nodiscard]] std::span<const std::string_view> fields() const {
    return {fields_.data(), count_};
  }
  /// With them.
  [[nodiscard]] std::size_t written_count() const { return written_count_; }
  [[nodiscard]] std::size_t line() const { return line_; }
  [[nodiscard]] std::size_t skipped() const { return skipped_; }
  /// A row such as "#ai bob", which may be data or a comment.
  [[nodiscard]] bool may_be_comment() const { return may_be_comment_; }

 private:
  void add(std::string_view field) {
    if (count_ == fields_.size()) make_room();
    fields_[count_++] = field;
  }
  void make_room();
  void split_at_blanks();
  void split_at_delimiter();
  bool take_quoted();
  bool take_dictionary();
  void skip_to_line_end();

  const char* at_;
  const char* end_;
  char delimiter_;
  std::size_t line_ = 0;
  std::size_t next_line_;
  std::size_t skipped_ = 0;
  bool may_be_comment_ = false;
  std::vector<std::string_view> fields_;
  std::size_t count_ = 0;
  std::size_t written_count_ = 0;
  std::forward_list<std::string> unescaped_;
};

}  // namespace spinodal::io
