// Brings what a caller offers to an option's type and range.

#include <cmath>
#include <format>
#include <ranges>

#include "frontend/options/options.hpp"
#include "io/stream/text.hpp"
#include "text/join.hpp"
#include "text/numbers.hpp"

namespace spinodal {
namespace {

using Items = std::vector<std::string>;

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

std::optional<double> real_in(const OptionValue& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return io::to_number(*text);
  if (const auto* count = std::get_if<std::uint64_t>(&value)) return static_cast<double>(*count);
  const auto* real = std::get_if<double>(&value);
  return real != nullptr && std::isfinite(*real) ? std::optional(*real) : std::nullopt;
}

std::optional<std::uint64_t> count_in(const OptionValue& value) {
  if (const auto* count = std::get_if<std::uint64_t>(&value)) return *count;
  const auto* text = std::get_if<std::string>(&value);
  if (const auto count = text != nullptr ? io::to_count(*text) : std::nullopt) return count;
  // Large counts are often typed as 1e6.
  const auto real = real_in(value);
  if (!real || *real < 0 || *real >= 0x1p53 || *real != std::floor(*real)) return std::nullopt;
  return static_cast<std::uint64_t>(*real);
}

Items items_in(const OptionValue& value) {
  if (const auto* items = std::get_if<Items>(&value)) return *items;
  return std::get<std::string>(value) | std::views::split(',') | std::ranges::to<Items>();
}

bool asks_only_for_table(const Option& option, const OptionValue& value) {
  return option.path == Option::Path::output_table && value == OptionValue(true);
}

bool has_fitting_type(const Option& option, const OptionValue& value) {
  using enum Option::Type;
  if (std::holds_alternative<std::string>(value)) return true;
  if (std::holds_alternative<Items>(value)) return option.type == list;
  if (std::holds_alternative<bool>(value)) return option.type == flag;
  return option.type == integer || option.type == real;
}

/// Empty when the option does not take the value.
std::optional<OptionValue> converted(const Option& option, const OptionValue& value) {
  const auto only_if = [](bool valid, OptionValue result) {
    return valid ? std::optional(std::move(result)) : std::nullopt;
  };
  switch (option.type) {
    case Option::Type::flag:
      return only_if(text_of(value) == "true" || text_of(value) == "false",
                     text_of(value) == "true");
    case Option::Type::integer: {
      const auto count = count_in(value);
      return only_if(
          count && *count <= option.largest && in_range(static_cast<double>(*count), option.range),
          count.value_or(0));
    }
    case Option::Type::real: {
      if (std::ranges::contains(option.words, text_of(value))) return value;
      const auto real = real_in(value);
      return only_if(real && in_range(*real, option.range), real.value_or(0));
    }
    case Option::Type::word:
      return only_if(std::ranges::contains(option.words, text_of(value)), value);
    case Option::Type::text:
      return only_if(!text_of(value).empty(), value);
    case Option::Type::list: {
      const Items items = items_in(value);
      return only_if(!items.empty() && std::ranges::none_of(items, &std::string::empty), items);
    }
  }
  std::unreachable();
}

/// Completes "--option takes ...".
std::string expectation(const Option& option, const OptionValue& offered) {
  switch (option.type) {
    case Option::Type::flag:
      return "true or false";
    case Option::Type::integer: {
      Range range = option.range;
      range.low = std::max(range.low, 0.0);
      const auto largest = static_cast<double>(option.largest);
      if (real_in(offered) > largest) range.high = std::min(range.high, largest);
      return describe_range("a whole number", range);
    }
    case Option::Type::real:
      return describe_range("a number", option.range) +
             (option.words.empty() ? "" : ", or " + joined(option.words, ", "));
    case Option::Type::word:
      return "one of " + joined(option.words, ", ");
    case Option::Type::text:
      return option.placeholder == "FILE" ? "a file's name" : "a name";
    case Option::Type::list:
      return "items with one comma between them";
  }
  std::unreachable();
}

}  // namespace

std::string text_of(const OptionValue& value) {
  const auto spell = []<class Value>(const Value& held) {
    if constexpr (std::is_same_v<Value, Items>) {
      return joined(held, ",");
    } else if constexpr (std::is_same_v<Value, double>) {
      return real_text(held);
    } else {
      return std::format("{}", held);
    }
  };
  return std::visit(spell, value);
}

OptionValue Option::checked(const OptionValue& offered) const {
  if (asks_only_for_table(*this, offered)) return std::string();
  const bool fits = has_fitting_type(*this, offered);
  if (auto taken = fits ? converted(*this, offered) : std::nullopt) return *std::move(taken);
  const std::string message =
      std::format("{} takes {}, not '{}'", label(), expectation(*this, offered), text_of(offered));
  if (fits) throw UsageError(message);
  throw OptionTypeError(message);
}

}  // namespace spinodal
