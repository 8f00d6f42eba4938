#include "io/stream/text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace spinodal::io {
namespace {

template <class Number>
std::optional<Number> whole_text_as(std::string_view text, auto... format) {
  Number number{};
  const auto [end, error] =
      std::from_chars(text.data(), text.data() + text.size(), number, format...);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  const auto is_padding = [](char byte) { return is_blank(byte) || byte == '\n'; };
  while (!text.empty() && is_padding(text.back())) text.remove_suffix(1);
  while (!text.empty() && is_padding(text.front())) text.remove_prefix(1);
  return text;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& byte : lower) byte = lower_letter(byte);
  return lower;
}

std::size_t count_lines(std::string_view text) {
  std::size_t count = 0;
  // Counting into one byte lets the compiler fill whole vector registers.
  for (std::size_t start = 0; start < text.size(); start += 240) {
    std::uint8_t part = 0;
    for (const char byte : text.substr(start, 240)) {
      part = static_cast<std::uint8_t>(part + (byte == '\n' ? 1 : 0));
    }
    count += part;
  }
  return count;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

std::string_view take_word(std::string_view& text) {
  std::size_t start = 0;
  while (start < text.size() && is_blank(text[start])) ++start;
  std::size_t end = start;
  while (end < text.size() && !is_blank(text[end])) ++end;
  const std::string_view word = text.substr(start, end - start);
  text.remove_prefix(end);
  return word;
}

std::string_view take_digits(std::string_view& text) {
  while (text.starts_with('0')) text.remove_prefix(1);
  const std::string_view digits(text.begin(), std::ranges::find_if_not(text, is_digit));
  text.remove_prefix(digits.size());
  return digits;
}

bool is_among(std::string_view word, std::string_view list) {
  while (!list.empty()) {
    if (take_word(list) == word) return true;
  }
  return false;
}

std::optional<std::size_t> find_name(const std::vector<std::string>& names, std::string_view name) {
  auto found = std::ranges::find(names, name);
  if (found == names.end()) found = std::ranges::find(names, lower_case(name), lower_case);
  if (found == names.end()) return std::nullopt;
  return static_cast<std::size_t>(found - names.begin());
}

std::optional<double> to_number(std::string_view text) {
  // Most weights are counts, which parse faster than reals.
  if (text.size() < 2 || text[1] != '.') {
    if (const auto count = whole_text_as<std::uint32_t>(text)) return *count;
  }
  constexpr std::string_view minus_sign = "\u2212";
  const bool negated = text.starts_with(minus_sign);
  if (negated || text.starts_with('+')) {
    text.remove_prefix(negated ? minus_sign.size() : 1);
    if (text.starts_with('-')) return std::nullopt;
  }
  const std::optional<double> number = whole_text_as<double>(text);
  if (!number || !std::isfinite(*number)) return std::nullopt;
  return negated ? -*number : *number;
}

std::optional<double> to_real(std::string_view text) {
  if (const auto number = to_number(text)) return number;
  const bool negated = text.starts_with('-');
  text.remove_prefix(negated ? 1 : 0);
  if (!text.starts_with("0x") || !text.contains('p')) return std::nullopt;
  const auto number = whole_text_as<double>(text.substr(2), std::chars_format::hex);
  if (!number || !std::isfinite(*number)) return std::nullopt;
  return negated ? -*number : *number;
}

bool is_missing_number(std::string_view text) {
  return text.empty() || (text.size() <= 4 && is_among(lower_case(text), "na nan -nan null"));
}

std::optional<std::uint64_t> to_count(std::string_view text) {
  return whole_text_as<std::uint64_t>(text);
}

std::string shown(std::string_view text) {
  std::size_t size = std::min<std::size_t>(text.size(), 60);
  while (size > 0 && size < text.size() && (text[size] & 0xC0) == 0x80) --size;
  std::string part(text.substr(0, size));
  std::ranges::replace_if(part, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, ' ');
  return "'" + part + (size < text.size() ? "...'" : "'");
}

std::string shown(const std::vector<std::string>& texts) {
  constexpr std::size_t most = 30;
  std::string list;
  for (std::size_t index = 0; index < std::min(texts.size(), most); ++index) {
    if (index > 0) list += ", ";
    list += shown(texts[index]);
  }
  return texts.size() > most ? list + ", ..." : list;
}

bool needs_formula_guard(std::string_view text) {
  const std::size_t first = text.find_first_not_of('\'');
  return first != std::string_view::npos && std::string_view("=+-@\t\r").contains(text[first]) &&
         !to_number(text);
}

std::string_view without_formula_guard(std::string_view text) {
  return text.starts_with('\'') && needs_formula_guard(text.substr(1)) ? text.substr(1) : text;
}

}  // namespace spinodal::io
