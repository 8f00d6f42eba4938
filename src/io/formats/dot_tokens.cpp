#include "io/formats/dot_tokens.hpp"

#include <cctype>

#include "io/stream/text.hpp"
#include "io/stream/unicode.hpp"

namespace spinodal::io {
namespace {

bool is_dot_word_byte(char byte) {
  return (byte & 0x80) != 0 || std::isalnum(byte) != 0 || byte == '_' || byte == '.';
}

}  // namespace

void DotTokens::skip_space_and_comments() {
  for (cursor_.skip_space(); cursor_.take_if('/'); cursor_.skip_space()) {
    const std::size_t line = cursor_.line();
    if (cursor_.take_if('/')) {
      cursor_.skip_line();
      continue;
    }
    if (!cursor_.take_if('*')) fail(line, "a stray '/'");
    while (!(cursor_.take() == '*' && cursor_.take_if('/'))) {
      if (cursor_.peek() == 0) fail(line, "a comment is not closed");
    }
  }
}

void DotTokens::read_quoted() {
  bool has_escape = false;
  while (!cursor_.take_if('"')) {
    if (cursor_.peek() == 0) fail(line_, "a quote is not closed");
    if (cursor_.take_if('\\')) {
      if (cursor_.take_if('\n')) continue;
      if (cursor_.peek() != '"' && cursor_.peek() != '\\') {
        text_ += '\\';
        has_escape = true;
      }
    }
    cursor_.take_into(text_);
  }
  // This label stands for the id, as no label does.
  if (has_escape && text_ == "\\N") text_.clear();
}

void DotTokens::read_html() {
  for (std::size_t depth = 1;; cursor_.take_into(text_)) {
    if (cursor_.peek() == 0) fail(line_, "a '<' is not closed");
    if (cursor_.peek() == '<') ++depth;
    if (cursor_.peek() == '>' && --depth == 0) break;
  }
  cursor_.take();
}

void DotTokens::advance() {
  skip_space_and_comments();
  line_ = cursor_.line();
  text_.clear();
  kind_ = string;
  if (cursor_.take_if('"')) return read_quoted();
  if (cursor_.take_if('<')) return read_html();
  kind_ = cursor_.peek();
  if (kind_ != end) cursor_.take_into(text_);
  if (kind_ == link && (cursor_.peek() == '-' || cursor_.peek() == '>'))
    return cursor_.take_into(text_);
  if (kind_ != '-' && !is_dot_word_byte(kind_)) return;
  kind_ = word;
  // pydot leaves numbers such as 1e-05 unquoted.
  const auto in_exponent = [&] {
    return (cursor_.peek() == '-' || cursor_.peek() == '+') && text_.ends_with('e') &&
           to_number(text_ + '1');
  };
  while (is_dot_word_byte(cursor_.peek()) || in_exponent()) cursor_.take_into(text_);
}

bool DotTokens::take(char kind) {
  if (kind_ != kind) return false;
  advance();
  return true;
}

bool DotTokens::take_keyword(std::string_view keyword) {
  return text_.size() == keyword.size() && lower_case(text_) == keyword && take(word);
}

void DotTokens::expect(char kind) {
  if (!take(kind)) reject(shown(std::string{kind}));
}

std::string DotTokens::take_id() {
  std::string id;
  do {
    if (!at_id()) reject("a name");
    const std::string part = latin1_ ? latin1_to_utf8(text_) : text_;
    id += kind_ == string ? without_entities(part) : part;
    advance();
  } while (take('+'));
  return id;
}

void DotTokens::reject(std::string_view expected) const {
  fail(line_, "expected {}, found {}", expected,
       kind_ == end ? "the end of the file" : shown(text_));
}

}  // namespace spinodal::io
