#include "io/tables/weights.hpp"

#include <algorithm>
#include <cmath>

#include "io/stream/bad_line.hpp"
#include "io/stream/text.hpp"

namespace spinodal::io {
namespace {

/// As in 1,234: one to three digits, the mark, and three more.
bool may_group_thousands(std::string_view number, std::size_t mark) {
  const std::size_t first = number.find_first_not_of("+-");
  return mark > first && mark - first <= 3 && number[first] != '0' && number.size() == mark + 4 &&
         std::ranges::all_of(number.substr(mark + 1), is_digit);
}

std::string_view python_value(std::string_view text) {
  text = trimmed(text);
  // NumPy 2 prints its scalars as np.float64(1.5).
  if (text.starts_with("np.") && text.ends_with(')')) {
    text.remove_suffix(1);
    return text.substr(text.find('(') + 1);
  }
  const bool quoted = text.size() > 1 && (text[0] == '\'' || text[0] == '"');
  return quoted ? text.substr(1, text.size() - 2) : text;
}

}  // namespace

std::optional<double> to_weight(std::string_view text) {
  if (const std::optional<double> number = to_number(text)) return number;
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos) return std::nullopt;
  std::string with_point(text);
  with_point[comma] = '.';
  return to_number(with_point);
}

double weight_on_line(std::string_view text, std::size_t line) {
  const std::optional<double> weight = to_real(text);
  if (!weight) fail(line, "the weight {} is not a finite number", shown(text));
  return *weight;
}

void DecimalMarks::see(std::string_view weight, std::size_t line) {
  if (point_.surely_decimal && weight.size() > 1 && weight[1] == '.') return;
  const auto found =
      std::ranges::find_if(weight, [](char byte) { return byte == '.' || byte == ','; });
  if (found == weight.end()) {
    saw_plain_integer_ = true;
    return;
  }
  Mark& mark = *found == '.' ? point_ : comma_;
  if (mark.line == 0) mark = {line, std::string(weight)};
  mark.surely_decimal =
      mark.surely_decimal ||
      !may_group_thousands(weight, static_cast<std::size_t>(found - weight.begin()));
}

void DecimalMarks::merge(const DecimalMarks& later) {
  for (const auto mark : {&DecimalMarks::point_, &DecimalMarks::comma_}) {
    const bool sure = (this->*mark).surely_decimal || (later.*mark).surely_decimal;
    if ((this->*mark).line == 0) this->*mark = later.*mark;
    (this->*mark).surely_decimal = sure;
  }
  saw_plain_integer_ |= later.saw_plain_integer_;
}

void DecimalMarks::check(char delimiter) const {
  if (point_.line != 0 && comma_.line != 0) {
    const auto [first, second] = std::minmax(
        point_, comma_, [](const Mark& left, const Mark& right) { return left.line < right.line; });
    fail(second.line,
         "the weight {} and {} on line {} differ in their mark; write all with one "
         "decimal mark and no thousands separator",
         shown(second.example), shown(first.example), first.line);
  }
  // Semicolons go with decimal commas, so there a point is in doubt too.
  const Mark& mark = saw_comma() ? comma_ : point_;
  const bool in_doubt = saw_comma() || (delimiter == ';' && saw_plain_integer_);
  if (in_doubt && mark.line != 0 && !mark.surely_decimal) {
    fail(mark.line,
         "the weight {} may have a decimal mark or a thousands separator; remove the "
         "separators, or write a fourth decimal",
         shown(mark.example));
  }
}

std::vector<std::pair<std::string_view, std::string_view>> dictionary_entries(
    std::string_view text) {
  std::vector<std::pair<std::string_view, std::string_view>> entries;
  std::string_view key;
  std::size_t start = 1;
  int depth = 0;
  char quote = 0;
  for (std::size_t at = 1; at < text.size(); ++at) {
    const char byte = text[at];
    if (quote != 0) {
      if (byte == '\\') ++at;
      if (byte == quote) quote = 0;
    } else if (byte == '\'' || byte == '"') {
      quote = byte;
    } else if (depth == 0 && (byte == ':' || byte == ',' || byte == '}')) {
      const std::string_view piece = python_value(text.substr(start, at - start));
      if (byte != ':' && !key.empty()) entries.emplace_back(key, piece);
      key = byte == ':' ? piece : std::string_view();
      start = at + 1;
    } else if (byte == '(' || byte == '[' || byte == '{') {
      ++depth;
    } else if (byte == ')' || byte == ']' || byte == '}') {
      --depth;
    }
  }
  return entries;
}

}  // namespace spinodal::io
