#include "io/layers/times.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <format>
#include <numeric>
#include <ranges>
#include <string>

#include "io/stream/bad_line.hpp"
#include "io/stream/text.hpp"

namespace spinodal::io {
namespace {

enum class DateOrder { year_first, day_first, month_first };

std::optional<double> date_seconds(int year, int month, int day) {
  namespace chrono = std::chrono;
  if (month > 12 || day > 31) return std::nullopt;
  const chrono::year_month_day date = chrono::year(year) / month / day;
  if (!date.ok()) return std::nullopt;
  return seconds_per_day * static_cast<double>(chrono::sys_days(date).time_since_epoch().count());
}

/// Takes the parts of a date or a time of day off the front of a text.
class TimeScanner {
 public:
  explicit TimeScanner(std::string_view text) : rest_(text) {}

  [[nodiscard]] bool ended() const { return rest_.empty(); }

  /// 2024-01-31 or 2024-01, or with the year last. Slashes or points may stand for the dashes.
  std::optional<double> date(DateOrder order) {
    const bool year_first = order == DateOrder::year_first;
    const auto first = year_first ? digits(4, 4) : digits(1, 2);
    const auto second = first && skip("-/.") ? digits(1, 2) : std::nullopt;
    if (!first || !second) return std::nullopt;
    if (year_first && ended()) return date_seconds(*first, *second, 1);
    const auto third = !skip("-/.") ? std::nullopt : year_first ? digits(1, 2) : digits(4, 4);
    if (!third) return std::nullopt;
    if (year_first) return date_seconds(*first, *second, *third);
    return order == DateOrder::day_first ? date_seconds(*third, *second, *first)
                                         : date_seconds(*third, *first, *second);
  }

  /// 9:30 or 09:30:15.5, and perhaps AM or PM.
  std::optional<double> clock() {
    std::optional<int> hour = digits(1, 2);
    const auto minute = hour && skip(":") ? digits(2, 2) : std::nullopt;
    if (!hour || !minute || *hour > 24 || *minute > 59) return std::nullopt;
    std::optional<double> second = 0;
    if (skip(":")) second = to_number(take(rest_.find_first_not_of("0123456789.")));
    if (!second || *second >= 61) return std::nullopt;
    skip(" ");
    if (const std::string half = lower_case(rest_.substr(0, 2)); is_among(half, "am pm")) {
      hour = *hour % 12 + (half == "pm" ? 12 : 0);
      take(2);
    }
    return (*hour * 60 + *minute) * 60 + *second;
  }

  /// What to subtract for UTC: nothing, Z, UTC, +02, +0200 or +02:00.
  std::optional<double> zone() {
    skip(" ");
    if (ended() || rest_ == "Z" || rest_ == "UTC") {
      take(rest_.size());
      return 0;
    }
    const int sign = rest_[0] == '-' ? -1 : 1;
    const auto hours = skip("+-") ? digits(2, 2) : std::nullopt;
    skip(":");
    return hours.transform(
        [&](int whole) { return sign * 60.0 * (60 * whole + digits(2, 2).value_or(0)); });
  }

  bool skip(std::string_view marks) {
    return !ended() && marks.contains(rest_[0]) && !take(1).empty();
  }

 private:
  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }
  std::optional<int> digits(std::size_t fewest, std::size_t most) {
    const std::size_t count = std::min({rest_.find_first_not_of("0123456789"), rest_.size(), most});
    if (count < fewest) return std::nullopt;
    return static_cast<int>(to_count(take(count)).value_or(0));
  }

  std::string_view rest_;
};

std::optional<double> read_moment(std::string_view text, DateOrder order) {
  TimeScanner scanner(text);
  const std::optional<double> date = scanner.date(order);
  if (!date || scanner.ended()) return date;
  const std::optional<double> clock = scanner.skip("T _") ? scanner.clock() : std::nullopt;
  const std::optional<double> zone = scanner.zone();
  if (!clock || !zone || !scanner.ended()) return std::nullopt;
  return *date + *clock - *zone;
}

/// YYYYMMDDhh, perhaps with minutes and seconds. As Unix times these would be far from today.
std::optional<double> read_compact_moment(std::string_view text) {
  const bool fits = text.size() >= 10 && text.size() <= 14 && text.size() % 2 == 0 &&
                    std::ranges::all_of(text, is_digit) && is_among(text.substr(0, 2), "19 20");
  if (!fits) return std::nullopt;
  const std::string digits = std::string(text) + "0000";
  const auto part = [&](std::size_t first) { return digits.substr(first, first == 0 ? 4 : 2); };
  return read_moment(
      std::format("{}-{}-{} {}:{}:{}", part(0), part(4), part(6), part(8), part(10), part(12)),
      DateOrder::year_first);
}

std::optional<double> read_clock(std::string_view text) {
  TimeScanner scanner(text);
  const std::optional<double> clock = scanner.clock();
  return scanner.ended() ? clock : std::nullopt;
}

/// The text with one 0 for each run of digits.
std::string without_numbers(std::string_view text) {
  std::string shape;
  for (const char byte : text) {
    if (!is_digit(byte) || !shape.ends_with('0')) shape += is_digit(byte) ? '0' : byte;
  }
  return shape;
}

/// Of several numbers, only a leading year is sure to count most, as in 2024-Q1.
bool is_numbered_like(std::string_view text, std::string_view first) {
  const std::string shape = without_numbers(text);
  const auto numbers = std::ranges::count(shape, '0');
  const bool leads_with_year =
      text.find_first_not_of("0123456789") == 4 && std::ranges::any_of(shape, [](char byte) {
        return lower_letter(byte) >= 'a' && lower_letter(byte) <= 'z';
      });
  return shape == without_numbers(first) && (numbers == 1 || (numbers == 2 && leads_with_year));
}

}  // namespace

std::vector<double> natural_ranks(const TextList& texts) {
  std::vector<CellIndex> order(texts.size());
  std::ranges::iota(order, 0U);
  std::ranges::sort(order, [&](CellIndex left, CellIndex right) {
    return std::is_lt(natural_order(texts[left], texts[right]));
  });
  std::vector<double> ranks(order.size());
  for (CellIndex rank = 0; rank < order.size(); ++rank) ranks[order[rank]] = rank;
  return ranks;
}

Times read_times(const ListedLayers& cells) {
  using enum Times::Kind;
  const TextList& texts = cells.texts();
  CellIndex furthest = 0;  // The cell that stopped the reading which went on longest.
  const auto read_all = [&](auto read) -> std::optional<std::vector<double>> {
    std::vector<double> values;
    for (CellIndex index = 0; index < texts.size(); ++index) {
      const std::optional<double> value = read(texts[index]);
      furthest = std::max(furthest, index);
      if (!value) return std::nullopt;
      values.push_back(*value);
    }
    return values;
  };
  const auto read_dates = [&](DateOrder order) {
    return read_all([&](std::string_view text) { return read_moment(text, order); });
  };
  if (auto values = read_all(read_compact_moment); values && !values->empty())
    return {moments, *std::move(values)};
  if (auto values = read_all(to_number)) return {numbers, *std::move(values)};
  if (auto values = read_all(read_clock)) return {clock, *std::move(values)};
  auto values = read_dates(DateOrder::year_first);
  if (!values) {
    values = read_dates(DateOrder::day_first);
    // Those who write points put the day first.
    auto other = without_numbers(texts[0]).starts_with("0.") ? std::nullopt
                                                             : read_dates(DateOrder::month_first);
    if (values && other && *values != *other) {
      fail(cells.line(0),
           "cannot tell whether dates such as {} begin with the day or the month; write them as "
           "YYYY-MM-DD",
           shown(texts[0]));
    }
    if (!values) values = std::move(other);
  }
  if (values) {
    const auto has_clock = [&](std::size_t index) { return texts[index].contains(':'); };
    return {std::ranges::any_of(std::views::iota(0UZ, texts.size()), has_clock) ? moments : dates,
            *std::move(values)};
  }
  const auto numbered = [&](std::string_view text) {
    return is_numbered_like(text, texts[0]) ? std::optional(0.0) : std::nullopt;
  };
  if (read_all(numbered)) return {ranks, natural_ranks(texts)};
  fail(cells.line(furthest),
       "slices must all be numbers, or all dates with four-digit years such as 2024-01-31 or "
       "2024-01-31 09:30, but one is {}; for layers without an order use --layers",
       shown(texts[furthest]));
}

Times as_dates(Times numbers) {
  /// In seconds, 1973 and the year 5138.
  constexpr double earliest = 1e8;
  constexpr double latest = 1e11;
  Times dates{Times::Kind::dates};
  for (const double number : numbers.values) {
    if (number < 1e7 || number >= earliest || number != std::floor(number)) break;
    const auto digits = static_cast<int>(number);
    const auto date = date_seconds(digits / 10'000, digits / 100 % 100, digits % 100);
    if (date) dates.values.push_back(*date);
  }
  if (dates.values.size() == numbers.values.size()) return dates;
  const auto [low, high] = std::ranges::minmax(numbers.values);
  for (const double per_second : {1.0, 1e3, 1e6, 1e9}) {
    if (low < earliest * per_second || high >= latest * per_second) continue;
    for (double& number : numbers.values) number /= per_second;
    numbers.kind = Times::Kind::moments;
  }
  return numbers;
}

}  // namespace spinodal::io
