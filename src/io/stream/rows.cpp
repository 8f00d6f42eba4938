#include "io/stream/rows.hpp"

#include <algorithm>

#include "io/stream/bad_line.hpp"
#include "io/stream/limits.hpp"
#include "io/stream/text.hpp"

namespace spinodal::io {
namespace {

/// The place of the quote that closes the one at `open`, passing over doubled quotes.
std::size_t closing_quote(std::string_view text, std::size_t open) {
  std::size_t at = text.find('"', open + 1);
  while (at < text.size() - 1 && text[at + 1] == '"') at = text.find('"', at + 2);
  return at;
}

/// Text pasted from the web is padded with no-break spaces.
std::string_view without_hard_spaces(std::string_view field) {
  while (field.starts_with(hard_space)) field = trimmed(field.substr(hard_space.size()));
  while (field.ends_with(hard_space))
    field = trimmed(field.substr(0, field.size() - hard_space.size()));
  return field;
}

/// Whether it is ASCII, and neither a blank nor a control.
bool is_plain_byte(char byte) {
  return static_cast<signed char>(byte) > ' ';
}

bool starts_field(std::string_view text, std::size_t at, char delimiter) {
  while (at > 0 && text[at - 1] != delimiter && is_blank(text[at - 1])) --at;
  return at == 0 || text[at - 1] == delimiter || text[at - 1] == '\n';
}

}  // namespace

std::string_view whole_rows(std::string_view text, char delimiter) {
  std::size_t size = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t quote = delimiter == ' ' ? std::string_view::npos : text.find('"', at);
    const std::size_t line_end = text.substr(at, quote - at).rfind('\n');
    if (line_end != std::string_view::npos) size = at + line_end + 1;
    if (quote == std::string_view::npos) break;
    const bool in_comment = is_comment_mark(text[size]) && text.substr(size + 1).starts_with(' ');
    at = !in_comment && starts_field(text, quote, delimiter) ? closing_quote(text, quote) : quote;
    if (at == std::string_view::npos) break;
  }
  return text.substr(0, size);
}

RowScanner::RowScanner(std::string_view text, char delimiter, std::size_t first_line)
    : at_(text.data()),
      end_(text.data() + text.size()),
      delimiter_(delimiter),
      next_line_(first_line) {}

bool RowScanner::next() {
  for (; at_ != end_; ++skipped_) {
    line_ = next_line_++;
    count_ = 0;
    // Files that were joined end to end keep their marks.
    if (*at_ == byte_order_mark[0] && std::string_view(at_, end_).starts_with(byte_order_mark)) {
      at_ += byte_order_mark.size();
    }
    while (*at_ == ' ') ++at_;
    may_be_comment_ = is_comment_mark(*at_);
    if (may_be_comment_ && (at_[1] == ' ' || at_[1] == '\n')) {
      skip_to_line_end();
    } else if (delimiter_ == ' ') {
      split_at_blanks();
    } else {
      split_at_delimiter();
    }
    ++at_;
    written_count_ = count_;
    while (count_ > 0 && fields_[count_ - 1].empty()) --count_;
    if (count_ > 0) return true;
  }
  return false;
}

void RowScanner::make_room() {
  if (count_ >= most_columns) fail(line_, "the row has more than {} fields", most_columns);
  fields_.resize(std::max<std::size_t>(16, 2 * count_));
}

void RowScanner::skip_to_line_end() {
  at_ = std::find(at_, end_, '\n');
}

void RowScanner::split_at_blanks() {
  for (const char* at = at_;;) {
    // Two comparisons pass the bytes that start most fields.
    if (*at <= '#' || *at == '{') {
      while (is_blank(*at)) ++at;
      at_ = at;
      if (*at == '\n') return;
      if (*at == '#' && count_ != 1 && is_blank(at[1])) return skip_to_line_end();
      if ((*at == '"' && take_quoted()) || (*at == '{' && take_dictionary())) {
        at = at_;
        continue;
      }
    }
    const char* const start = at;
    do {
      ++at;
      while (static_cast<unsigned char>(*at) > ' ') ++at;
    } while (!is_blank(*at) && *at != '\n');
    add({start, at});
    if (*at == '\n') {
      at_ = at;
      return;
    }
    ++at;
  }
}

void RowScanner::split_at_delimiter() {
  const auto end_of_line = [&](const char* at) {
    return at + std::string_view(at, end_).find('\n');
  };
  const char* line_end = end_of_line(at_);
  for (const char* at = at_;; ++at) {
    if (static_cast<unsigned char>(*at) <= '"' || *at == '{') {
      while (*at != delimiter_ && is_blank(*at)) ++at;
      at_ = at;
      if ((*at == '"' && take_quoted()) || (*at == '{' && take_dictionary())) {
        at = at_;
        if (*at == '\n') return;
        continue;
      }
    }
    // A quoted field may have run over it.
    if (line_end < at) line_end = end_of_line(at);
    std::string_view field(at, line_end);
    field = field.substr(0, field.find(delimiter_));
    at += field.size();
    if (field.empty() || !is_plain_byte(field.front()) || !is_plain_byte(field.back()))
      field = without_hard_spaces(trimmed(field));
    add(field);
    if (at == line_end) break;
  }
  at_ = line_end;
}

/// Declines a field such as `"Weird" Al`, whose quotes are part of the name.
bool RowScanner::take_quoted() {
  const std::string_view rest(at_, end_);
  const std::size_t close = closing_quote(rest, 0);
  std::string_view field = rest.substr(1, close - 1);
  const std::size_t line_ends = count_lines(field);
  if (delimiter_ == ' ' && line_ends > 0) return false;
  if (close == std::string_view::npos) fail(line_, "a quote is not closed");
  const char* after = at_ + close + 1;
  while (*after != delimiter_ && delimiter_ != ' ' && is_blank(*after)) ++after;
  if (*after != delimiter_ && *after != '\n' && *after != '\t') {
    if (line_ends > 0) fail(line_, "a quote is not closed");
    return false;
  }
  if (field.contains('"')) {
    std::string& plain = unescaped_.emplace_front();
    for (std::size_t at = 0; at < field.size(); at += field[at] == '"' ? 2U : 1U)
      plain += field[at];
    field = plain;
  }
  add(field);
  next_line_ += line_ends;
  at_ = after;
  return true;
}

/// networkx ends a row with the edge's attributes, unquoted: {'weight': 3, 'kind': 'road'}.
bool RowScanner::take_dictionary() {
  if (count_ != 2) return false;
  const std::string_view rest = trimmed({at_, std::find(at_, end_, '\n')});
  if (!rest.ends_with('}')) return false;
  add(rest);
  skip_to_line_end();
  return true;
}

}  // namespace spinodal::io
