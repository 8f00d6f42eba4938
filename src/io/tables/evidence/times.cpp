// Whether a column that would be the weights, or an end, holds times instead.
#include <algorithm>
#include <ranges>
#include <unordered_map>
#include <utility>

#include "io/name_table.hpp"
#include "io/stream/text.hpp"
#include "io/tables/evidence.hpp"
#include "spinodal/input.hpp"

namespace spinodal::io {
namespace {

bool vary_within(std::span<const double> numbers, double least, double most) {
  const auto fits = [=](double number) { return number >= least && number <= most; };
  return std::ranges::all_of(numbers, fits) &&
         std::ranges::adjacent_find(numbers, std::not_equal_to()) != numbers.end();
}

/// A list of weighted edges gives a pair one number, and a log of events many.
bool pairs_recur_with_other_numbers(const EdgeList& edges) {
  constexpr std::size_t sampled_rows = 1 << 16;
  constexpr std::size_t rows_a_recurrence = 10;
  const std::size_t stride = (edges.from.size() / sampled_rows) | 1;
  std::unordered_map<std::uint64_t, double> last_number;
  std::size_t rows = 0;
  std::size_t recurrences = 0;
  for (std::size_t row = 0; row < edges.from.size(); ++row) {
    if ((edges.from[row] + edges.to[row]) % stride != 0) continue;
    const double number = edges.weights[row];
    const auto pair = Attributes::edge_item(edges.from[row], edges.to[row]);
    double& last = last_number.try_emplace(pair, number).first->second;
    recurrences += std::exchange(last, number) != number ? 1U : 0U;
    ++rows;
  }
  return recurrences > 0 && recurrences * rows_a_recurrence >= rows;
}

/// As ids and the ticks of a clock do. A few typed weights often do so too.
bool rise_in_equal_steps(std::span<const double> numbers) {
  if (numbers.size() < rows_beyond_chance) return false;
  const double step = numbers[1] - numbers[0];
  const auto differs = [=](double before, double after) { return after - before != step; };
  return is_whole(step) && std::ranges::adjacent_find(numbers, differs) == numbers.end();
}

/// Days since some epoch are all large and of one magnitude. Sorted counts start small, or spread.
bool rise_from_distant_origin(std::span<const double> numbers) {
  constexpr double least_start = 1000;
  return numbers.size() >= rows_beyond_chance && numbers[0] >= least_start &&
         numbers.back() < 10 * numbers[0] && std::ranges::all_of(numbers, is_whole);
}

/// Whether the number changes exactly where the node does, which comes in order.
bool follows_node(std::span<const double> numbers, std::span<const NameCode> nodes) {
  for (std::size_t row = 1; row < nodes.size(); ++row) {
    if ((numbers[row] <=> numbers[row - 1]) != (nodes[row] <=> nodes[row - 1])) return false;
  }
  return true;
}

}  // namespace

bool look_like_unix_times(std::span<const double> numbers) {
  constexpr double year_1979 = 3e8;
  constexpr double year_2100 = 4.1e9;
  if (numbers.empty()) return false;
  double unit = 1;
  while (unit < 1e9 && numbers[0] > year_2100 * unit) unit *= 1000;
  return vary_within(numbers, year_1979 * unit, year_2100 * unit);
}

bool look_like_times(Rows rows, std::size_t column) {
  const auto is_year = [](std::string_view digits) {
    const auto number = to_count(digits);
    return number >= 1800U && number <= 2100U;
  };
  std::size_t filled = 0;
  std::size_t times = 0;
  for (const Row& row : rows) {
    const std::string_view cell = row[column];
    if (cell.empty()) continue;
    ++filled;
    const std::string_view word = cell.substr(0, cell.find_first_of(" T"));
    if (word.find_first_not_of("0123456789-/.:") != std::string_view::npos) continue;
    const bool is_clock = word.contains(':') && word.size() <= std::string_view("09:30:00").size();
    const bool has_year = is_year(word.substr(0, word.find_first_of("-/."))) ||
                          is_year(word.substr(word.find_last_of("-/.") + 1, 4));
    times += is_clock || has_year ? 1U : 0U;
  }
  return 2 * times > filled || look_like_unix_times(numbers_in(rows, column));
}

bool weights_keep_rising(const EdgeList& edges) {
  // Logs that were joined end to end fall back once each.
  constexpr std::size_t rises_a_fall = 100;
  const std::span<const double> numbers = edges.weights;
  if (numbers.empty() || numbers[0] < 0 || numbers.back() <= 1) return false;
  std::size_t rises = 0;
  std::size_t falls = 0;
  for (const auto [before, after] : numbers | std::views::pairwise) {
    rises += before < after ? 1U : 0U;
    falls += before > after ? 1U : 0U;
    if (falls > numbers.size() / rises_a_fall) return false;
  }
  // Weights in a short list rise by chance, so it takes six values, or a long list from 0.
  const bool counts_from_zero = numbers[0] == 0 && numbers.size() >= rows_beyond_chance;
  return rises >= (counts_from_zero ? 2U : 5U) && falls <= rises / rises_a_fall &&
         !follows_node(numbers, edges.from) && !follows_node(numbers, edges.to);
}

std::string_view resemblance_to_times(const EdgeList& edges) {
  const std::span<const double> numbers = edges.weights;
  if (look_like_unix_times(numbers)) return "Unix times";
  const auto are_whole = [&] { return std::ranges::all_of(numbers, is_whole); };
  if (vary_within(numbers, 1800, 2100) && are_whole()) return "years";
  if (vary_within(numbers, 1900'01'01, 2100'12'31) && are_whole()) return "dates";
  if (!weights_keep_rising(edges)) return "";
  if (rise_in_equal_steps(numbers)) return "times or ids, since it rises in equal steps";
  if (rise_from_distant_origin(numbers)) return "times, since it rises slowly from a large number";
  return pairs_recur_with_other_numbers(edges) ? "times, since it rises while pairs recur" : "";
}

}  // namespace spinodal::io
