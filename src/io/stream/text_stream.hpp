#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "io/stream/bytes.hpp"
#include "io/stream/rows.hpp"
#include "spinodal/input.hpp"

namespace spinodal::io {

struct TextBlock {
  Buffer<char> bytes;
  std::size_t first_line = 1;

  [[nodiscard]] std::string_view text() const { return {bytes.data(), bytes.size()}; }
};

/// A file as text, a block at a time: decompressed, without a byte-order mark, and with every line
/// ended by a line feed. Throws BadLine.
class TextStream {
 public:
  explicit TextStream(const std::string& path, bool wants_checksum = false);

  /// The start of the text, for guessing its form. Valid until the first block is taken.
  [[nodiscard]] std::string_view head() const { return {held_.data(), held_.size()}; }
  [[nodiscard]] bool head_is_whole_file() const { return ended_; }
  /// Of the whole file, so it reads whatever is left. Zero unless it was wanted.
  Checksum finish_checksum();

  /// Takes whole rows of a table with that delimiter; for a space, these are whole lines. Returns
  /// false at the end.
  bool next_rows(TextBlock& block, char delimiter = ' ');
  /// Takes a block that may end anywhere.
  bool next_bytes(TextBlock& block);

 private:
  static constexpr std::size_t block_bytes = std::size_t{256} << 10;

  void read_more(std::size_t at_least = block_bytes);
  void unify_line_ends(std::size_t start);
  bool hand_over(TextBlock& block, std::size_t size);

  std::shared_ptr<Checksum> checksum_;
  ByteSource file_;
  ByteSource source_;
  Buffer<char> held_;
  std::size_t first_line_ = 1;  ///< Of the held text.
  bool ended_ = false;
  bool after_carriage_return_ = false;
};

/// Calls visit(row) for each row of a table, and returns the count of comments and empty rows.
template <class Visit>
std::size_t for_each_row(TextStream& stream, char delimiter, Visit visit) {
  std::size_t skipped = 0;
  for (TextBlock block; stream.next_rows(block, delimiter);) {
    RowScanner row(block.text(), delimiter, block.first_line);
    while (row.next()) visit(row);
    skipped += row.skipped();
  }
  return skipped;
}

/// A stream a line at a time.
class LineReader {
 public:
  explicit LineReader(TextStream& stream) : stream_(stream) {}

  bool next();
  [[nodiscard]] std::string_view line() const { return line_; }
  [[nodiscard]] std::size_t number() const { return number_; }

 private:
  TextStream& stream_;
  TextBlock block_;
  std::string_view rest_;
  std::string_view line_;
  std::size_t number_ = 0;
};

}  // namespace spinodal::io
