// Text to values. Each UsageError completes the sentence "--option takes ...".

#include <cmath>
#include <format>

#include "frontend/options/options.hpp"
#include "io/stream/text.hpp"
#include "spinodal/errors.hpp"
#include "text/join.hpp"
#include "text/numbers.hpp"

namespace spinodal::detail {
namespace {

bool in_range(double number, const Range& range) {
  return (range.excludes_low ? number > range.low : number >= range.low) &&
         (range.excludes_high ? number < range.high : number <= range.high);
}

std::string describe_range(std::string noun, const Range& range) {
  if (std::isfinite(range.low)) {
    noun += std::format(" {} {}", range.excludes_low ? "above" : "from", real_text(range.low));
  }
  if (std::isfinite(range.high)) {
    noun += std::format(" {} {}", range.excludes_high ? "up to but not" : "up to",
                        real_text(range.high));
  } else if (std::isfinite(range.low) && !range.excludes_low) {
    noun += " up";
  }
  return noun;
}

}  // namespace

bool parse_flag(std::string_view text) {
  return parse_word(text, {"true", "false"}) == 0;
}

double parse_real(std::string_view text, const Range& range) {
  const auto number = io::to_number(text);
  if (!number || !in_range(*number, range)) throw UsageError(describe_range("a number", range));
  return *number;
}

std::uint64_t parse_count(std::string_view text, Range range, std::uint64_t largest) {
  auto count = io::to_count(text);
  const auto real = io::to_number(text);
  // Large counts are often typed as 1e6.
  if (!count && real && *real >= 0 && *real < 0x1p53 && *real == std::floor(*real)) {
    count = static_cast<std::uint64_t>(*real);
  }
  if (count && *count <= largest && in_range(static_cast<double>(*count), range)) return *count;
  range.low = std::max(range.low, 0.0);
  if (real > static_cast<double>(largest)) {
    range.high = std::min(range.high, static_cast<double>(largest));
  }
  throw UsageError(describe_range("a whole number", range));
}

std::size_t parse_word(std::string_view text, const std::vector<std::string>& words) {
  const auto word = std::ranges::find(words, text);
  if (word == words.end()) throw UsageError(std::format("one of {}", joined(words, ", ")));
  return static_cast<std::size_t>(word - words.begin());
}

}  // namespace spinodal::detail
