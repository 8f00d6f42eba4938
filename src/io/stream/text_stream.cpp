#include "io/stream/text_stream.hpp"

#include <algorithm>
#include <cstring>

#include "io/stream/bad_line.hpp"
#include "io/stream/compression.hpp"
#include "io/stream/limits.hpp"
#include "io/stream/rows.hpp"
#include "io/stream/text.hpp"

namespace spinodal::io {
namespace {

constexpr std::size_t first_read_bytes = 256;

template <class Read>
void reading_bytes(Read read) {
  try {
    read();
  } catch (const std::runtime_error& error) {
    fail(0, "{}", error.what());
  }
}

}  // namespace

TextStream::TextStream(const std::string& path, bool wants_checksum) {
  reading_bytes([&] {
    file_ = file_bytes(path);
    if (wants_checksum) file_ = checksummed(file_, checksum_ = std::make_shared<Checksum>());
    source_ = decompressed(file_);
    follow_declared_encoding(source_);
    if (peek(source_, 4) == "PK\3\4") {
      throw std::runtime_error("this is a zip archive or a workbook; unpack it, or save it as CSV");
    }
  });
  // A small file does not pay for a whole block.
  while (!ended_ && held_.size() < block_bytes) read_more(first_read_bytes);
  // The rows of a large matrix are long.
  while (!ended_ && held_.size() < 16 * block_bytes && count_lines(head()) < 16) read_more();
}

Checksum TextStream::finish_checksum() {
  if (!checksum_) return {};
  reading_bytes([&] { drain(file_); });
  return *checksum_;
}

void TextStream::read_more(std::size_t at_least) {
  const std::size_t start = held_.size();
  // Doubling keeps the repeated search for the end of a long row linear.
  const std::size_t wanted = std::max(at_least, start);
  std::size_t count = 0;
  held_.resize(start + wanted);
  reading_bytes([&] { count = source_({held_.data() + start, wanted}); });
  held_.resize(start + count);
  unify_line_ends(start);
  if (const std::size_t zero = head().find('\0', start); zero != std::string_view::npos) {
    fail(first_line_ + count_lines(head().substr(0, zero)),
         "this is binary data, or UTF-16 without a byte-order mark; save it as UTF-8 text");
  }
  ended_ = count < wanted;
  if (ended_ && !held_.empty() && held_.back() != '\n') held_.push_back('\n');
}

void TextStream::unify_line_ends(std::size_t start) {
  std::string_view rest = head().substr(start);
  char* out = held_.data() + start;
  while (!rest.empty()) {
    if (after_carriage_return_ && rest[0] == '\n') rest.remove_prefix(1);
    const std::size_t size = std::min(rest.find('\r'), rest.size());
    if (out != rest.data()) std::memmove(out, rest.data(), size);
    out += size;
    after_carriage_return_ = size < rest.size();
    if (after_carriage_return_) *out++ = '\n';
    rest.remove_prefix(std::min(size + 1, rest.size()));
  }
  held_.resize(static_cast<std::size_t>(out - held_.data()));
}

bool TextStream::hand_over(TextBlock& block, std::size_t size) {
  std::swap(block.bytes, held_);
  held_.assign(block.bytes.data() + size, block.bytes.data() + block.bytes.size());
  block.bytes.resize(size);
  block.first_line = first_line_;
  first_line_ += count_lines(block.text());
  return size > 0;
}

bool TextStream::next_rows(TextBlock& block, char delimiter) {
  if (!ended_ && held_.size() < block_bytes) read_more();
  for (; !ended_; read_more()) {
    if (const std::size_t size = whole_rows(head(), delimiter).size())
      return hand_over(block, size);
    if (held_.size() >= longest_line) {
      fail(first_line_, "the line is longer than {} MiB, or a quote is not closed",
           longest_line >> 20);
    }
  }
  return hand_over(block, held_.size());
}

bool TextStream::next_bytes(TextBlock& block) {
  if (!ended_ && held_.empty()) read_more();
  return hand_over(block, held_.size());
}

bool LineReader::next() {
  if (rest_.empty()) {
    if (!stream_.next_rows(block_)) return false;
    rest_ = block_.text();
  }
  line_ = take_line(rest_);
  ++number_;
  return true;
}

}  // namespace spinodal::io
