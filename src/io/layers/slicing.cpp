#include "io/layers/slicing.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <format>
#include <numeric>

#include "io/layers/times.hpp"
#include "io/stream/bad_line.hpp"
#include "io/stream/text.hpp"

namespace spinodal::io {
namespace {

namespace chrono = std::chrono;

constexpr double most_spanned_windows = 1e6;

struct WindowWidth {
  enum class Unit { none, seconds, months };
  double count = 1;
  Unit unit = Unit::none;
};

WindowWidth parse_window(std::string_view window) {
  using enum WindowWidth::Unit;
  constexpr std::array<std::pair<std::string_view, WindowWidth>, 7> units{
      {{"s sec second seconds", {1, seconds}},
       {"m min minute minutes", {60, seconds}},
       {"h hour hours", {3600, seconds}},
       {"d day days", {seconds_per_day, seconds}},
       {"w week weeks", {7 * seconds_per_day, seconds}},
       {"mo month months", {1, months}},
       {"y year years", {12, months}}}};
  const std::size_t end = window.find_last_of("0123456789.") + 1;
  const std::string_view word = trimmed(window.substr(end));
  // 1M is a month to some and a minute to others.
  const std::string unit = word == "M" ? "" : lower_case(word);
  const double count = end == 0 && !word.empty() ? 1 : to_number(window.substr(0, end)).value_or(0);
  if (count > 0 && word.empty()) return {count};
  for (const auto& [words, width] : units) {
    const double total = count * width.count;
    if (count > 0 && !unit.empty() && is_among(unit, words) && std::isfinite(total) &&
        (width.unit != months || total == std::floor(total)))
      return {total, width.unit};
  }
  throw UsageError(std::format(
      "--window takes a number above 0, perhaps with a unit as in 30s, 15m, 1h, 1d, 1w, 1mo or 1y, "
      "not {}",
      shown(window)));
}

chrono::year_month_day date_at(double seconds) {
  return chrono::sys_days(chrono::days(std::llround(std::floor(seconds / seconds_per_day))));
}

/// Windows start at multiples of their width, so that they stay the same as a file grows.
class Windows {
 public:
  Windows(WindowWidth width, Times::Kind kind) : width_(width), kind_(kind) {
    constexpr double first_monday = 4 * seconds_per_day;
    if (has_dates() && std::fmod(width.count, 7 * seconds_per_day) == 0) origin_ = first_monday;
  }

  [[nodiscard]] double number(double time) const {
    // 0.3 is in the fourth window of 0.1, though the division falls short.
    constexpr double rounding = 1e-9;
    if (!by_month()) return std::floor((time - origin_) / width_.count + rounding);
    const chrono::year_month_day date = date_at(time);
    const double month = 12.0 * static_cast<int>(date.year()) + static_cast<unsigned>(date.month());
    return std::floor((month - 1) / width_.count);
  }

  [[nodiscard]] double start(double window) const {
    if (!by_month()) return origin_ + window * width_.count;
    const auto month = static_cast<int>(window * width_.count);
    const chrono::sys_days day = chrono::year(month / 12) / (month % 12 + 1) / 1;
    return seconds_per_day * static_cast<double>(day.time_since_epoch().count());
  }

  [[nodiscard]] std::string name(double window) const {
    const double time = start(window);
    if (kind_ == Times::Kind::numbers) return std::format("{:.15g}", time + 0.0);
    const double second = time - seconds_per_day * std::floor(time / seconds_per_day);
    const auto minute = static_cast<int>(second / 60);
    std::string clock =
        std::format("{:02}:{:02}:{:0{}.{}f}", minute / 60, minute % 60, second - 60.0 * minute,
                    width_.count == std::floor(width_.count) ? 2 : 9,
                    width_.count == std::floor(width_.count) ? 0 : 6);
    if (!has_dates()) return clock;
    const chrono::year_month_day date = date_at(time);
    const bool whole_days = by_month() || std::fmod(width_.count, seconds_per_day) == 0;
    return std::format("{:04}-{:02}-{:02}{}", static_cast<int>(date.year()),
                       static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                       whole_days ? "" : "T" + clock);
  }

 private:
  [[nodiscard]] bool by_month() const { return width_.unit == WindowWidth::Unit::months; }
  [[nodiscard]] bool has_dates() const {
    return kind_ == Times::Kind::dates || kind_ == Times::Kind::moments;
  }

  WindowWidth width_;
  Times::Kind kind_;
  double origin_ = 0;
};

/// Brings the times and the width to one unit.
Windows windows_for(Times& times, std::string_view window, std::vector<std::string>& notes) {
  using enum Times::Kind;
  WindowWidth width = parse_window(window);
  const bool has_unit = width.unit != WindowWidth::Unit::none;
  if (times.kind == numbers) {
    // Unix times are binned as they stand unless the width has a unit.
    if (Times read = as_dates(times); has_unit || read.kind == dates) times = std::move(read);
    if (times.kind == dates) notes.emplace_back("times read as dates, YYYYMMDD");
    if (times.kind == moments) notes.emplace_back("times read as Unix times, in UTC");
    if (times.kind == numbers && has_unit) notes.emplace_back("times read as seconds");
  } else if (times.kind == moments) {
    notes.emplace_back("windows are in UTC, as are times without a zone");
  }
  if (times.kind != numbers && !has_unit) {
    notes.push_back(std::format("--window read as {}", times.kind == dates ? "days" : "seconds"));
    if (times.kind == dates) width.count *= seconds_per_day;
  }
  if (times.kind == ranks) fail(0, "--window needs numbers or dates, but the slices have names");
  const bool has_dates = times.kind == dates || times.kind == moments;
  if (width.unit == WindowWidth::Unit::months && !has_dates)
    fail(0, "a --window of months or years needs dates; for plain numbers give it no unit");
  constexpr double widest_seconds = 1e11;
  constexpr double widest_months = 1e5;
  if (has_dates &&
      width.count > (width.unit == WindowWidth::Unit::months ? widest_months : widest_seconds))
    fail(0, "--window is wider than the calendar");
  return {width, times.kind};
}

/// A layer for each of the keys, which must rise and include those of the cells.
Slicing slices_at(const std::vector<double>& keys, const std::vector<double>& of_cells) {
  Slicing slicing{.opens_layer = std::vector(of_cells.size(), true)};
  for (const double key : of_cells) {
    slicing.of_cells.push_back(
        static_cast<LayerId>(std::ranges::lower_bound(keys, key) - keys.begin()));
  }
  return slicing;
}

std::vector<double> rising_keys(std::vector<double> keys) {
  std::ranges::sort(keys);
  keys.erase(std::ranges::unique(keys).begin(), keys.end());
  return keys;
}

/// Cells with one key, such as 1 and 1.0, make one layer, which has the shortest of their names.
Slicing layer_for_each_key(const TextList& texts, const std::vector<double>& of_cells) {
  const std::vector<double> keys = rising_keys(of_cells);
  Slicing slicing = slices_at(keys, of_cells);
  std::vector<std::string_view> names(keys.size());
  for (CellIndex cell = 0; cell < texts.size(); ++cell) {
    std::string_view& name = names[slicing.of_cells[cell]];
    if (name.empty() || std::pair(texts[cell].size(), texts[cell]) < std::pair(name.size(), name))
      name = texts[cell];
  }
  for (const std::string_view name : names) slicing.names.push_back(name);
  return slicing;
}

Slicing layer_for_each_window(const Times& times, const Windows& windows, bool keeps_empty) {
  std::vector<double> numbers(times.values.size());
  std::ranges::transform(times.values, numbers.begin(),
                         [&](double time) { return windows.number(time); });
  std::vector<double> keys = rising_keys(numbers);
  const double span = keys.back() - keys.front();
  if (!(std::max(-keys.front(), keys.back()) < 0x1p53) ||
      (keeps_empty && span >= most_spanned_windows))
    fail(0, "--window is too narrow for these times");
  if (keeps_empty) {
    keys.resize(static_cast<std::size_t>(span) + 1);
    std::iota(keys.begin(), keys.end(), keys.front());
  }
  Slicing slicing = slices_at(keys, numbers);
  slicing.instants = false;
  for (const double key : keys) slicing.names.push_back(windows.name(key));
  for (CellIndex cell = 0; cell < numbers.size(); ++cell) {
    slicing.opens_layer[cell] = times.values[cell] <= windows.start(numbers[cell]);
  }
  return slicing;
}

}  // namespace

void check_window(std::string_view window) {
  parse_window(window);
}

Slicing slice_cells(const ListedLayers& cells, const InputOptions& options,
                    std::vector<std::string>& notes) {
  const TextList& texts = cells.texts();
  if (texts.size() == 0) fail(0, "no edge has a layer or a time");
  if (!options.window.empty()) {
    Times times = read_times(cells);
    const Windows windows = windows_for(times, options.window, notes);
    Slicing slicing = layer_for_each_window(times, windows, cells.has_spells);
    if (slicing.names.size() > 1 || texts.size() == 1) return slicing;
    if (times.kind == Times::Kind::numbers &&
        parse_window(options.window).unit != WindowWidth::Unit::none) {
      fail(0,
           "read as seconds, times such as {} all fall in one window; if they count days, as a "
           "spreadsheet's do, or anything else, give --window a bare number in that unit",
           shown(texts[0]));
    }
    notes.emplace_back("--window covers all the times, so there is only one slice");
    return slicing;
  }
  for (CellIndex cell = 0; !cells.in_order && cell < texts.size(); ++cell) {
    if (is_among(texts[cell], "NA NaN nan NULL #N/A"))
      fail(cells.line(cell), "a layer or time is missing: it is {}", shown(texts[cell]));
  }
  if (cells.in_order) {
    std::vector<double> places(texts.size());
    std::iota(places.begin(), places.end(), 0.0);
    return layer_for_each_key(texts, places);
  }
  return layer_for_each_key(texts, options.wants_slices() || cells.has_spells
                                       ? read_times(cells).values
                                       : natural_ranks(texts));
}

}  // namespace spinodal::io
