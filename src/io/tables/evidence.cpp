#include "io/tables/evidence.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "io/name_table.hpp"
#include "io/stream/text.hpp"
#include "io/tables/weights.hpp"

namespace spinodal::io {
namespace {

bool is_whole(double number) {
  return number == std::floor(number);
}

template <class Test>
bool holds_for_most(Rows rows, std::size_t column, Test test) {
  std::ptrdiff_t lead = 0;
  for (const Row& row : rows) {
    if (!row[column].empty() && row[column] != "NA") lead += test(row[column]) ? 1 : -1;
  }
  return lead > 0;
}

/// Sorted, and without the empty cell.
std::vector<std::string_view> distinct_cells(Rows rows, std::size_t column) {
  std::vector<std::string_view> cells;
  for (const Row& row : rows) {
    if (!row[column].empty()) cells.push_back(row[column]);
  }
  std::ranges::sort(cells);
  cells.erase(std::ranges::unique(cells).begin(), cells.end());
  return cells;
}

/// Counts of distinct values in two columns.
struct Overlap {
  std::size_t first = 0;
  std::size_t second = 0;
  std::size_t shared = 0;

  [[nodiscard]] double share() const {
    return static_cast<double>(shared) /
           static_cast<double>(std::max({first, second, std::size_t{1}}));
  }
};

Overlap overlap_of(const std::vector<std::string_view>& first,
                   const std::vector<std::string_view>& second) {
  const auto shared = std::ranges::count_if(
      first, [&](std::string_view cell) { return std::ranges::binary_search(second, cell); });
  return {first.size(), second.size(), static_cast<std::size_t>(shared)};
}

/// Any two columns of small numbers share one or two by chance. A column of ids shares many with a
/// column of nodes, but gives itself away by never repeating.
bool outweighs(const Overlap& rival, const Overlap& ends, std::size_t row_count) {
  const bool first_is_id = ends.first == row_count && ends.second < row_count;
  return rival.shared >= 3 && rival.share() >= 0.3 &&
         (first_is_id || 3 * ends.share() < rival.share());
}

/// Counts are often 1, and no node is at the end of a fifth of the edges but in a tiny graph.
bool look_like_counts(std::span<const double> numbers) {
  return numbers.size() >= 20 && 5 * std::ranges::count(numbers, 1.0) >= std::ssize(numbers);
}

bool vary_within(std::span<const double> numbers, double least, double most) {
  const auto fits = [=](double number) {
    return number >= least && number <= most && is_whole(number);
  };
  return std::ranges::all_of(numbers, fits) &&
         std::ranges::adjacent_find(numbers, std::not_equal_to()) != numbers.end();
}

/// Weights in a short list rise by chance, so it takes six values.
bool only_rise(std::span<const double> numbers) {
  if (!std::ranges::is_sorted(numbers) || !std::ranges::all_of(numbers, is_whole)) return false;
  const auto rises = [](auto pair) { return std::get<0>(pair) < std::get<1>(pair); };
  return std::ranges::count_if(numbers | std::views::pairwise, rises) >= 5 && numbers[0] >= 0;
}

}  // namespace

bool is_numeric_column(Rows rows, std::size_t column) {
  return holds_for_most(rows, column, looks_numeric);
}

bool is_fractional_column(Rows rows, std::size_t column) {
  return holds_for_most(
      rows, column, [](std::string_view cell) { return !is_whole(to_weight(cell).value_or(0)); });
}

std::vector<double> numbers_in(Rows rows, std::size_t column) {
  std::vector<double> numbers;
  for (const Row& row : rows) {
    if (const auto number = to_weight(row[column])) numbers.push_back(*number);
  }
  return numbers;
}

std::size_t distinct_count(Rows rows, std::size_t column) {
  return distinct_cells(rows, column).size();
}

bool starts_with_row_numbers(Rows rows, bool without_gaps) {
  std::optional<std::uint64_t> last;
  for (const Row& row : rows) {
    const std::optional<std::uint64_t> number = to_count(row[0]);
    if (!number || (last && (without_gaps ? *number != *last + 1 : *number <= *last))) return false;
    last = number;
  }
  return last.has_value();
}

std::optional<ColumnPair> likelier_ends(Rows rows, ColumnPair ends,
                                        std::span<const std::size_t> candidates) {
  struct Column {
    std::size_t place;
    bool numeric;
 bool holds_counts;
 std::vector<std::string_view> cells;
  };
  constexpr std::ptrdiff_t most_candidates = 32;
  std::vector<Column> columns;
  for (const std::size_t place : candidates | std::views::take(most_candidates)) {
    const bool numeric = is_numeric_column(rows, place);
    const std::vector<double> numbers = numbers_in(rows, place);
    if (numeric && !std::ranges::all_of(numbers, [](double id) { return id >= 0 && is_whole(id); })) continue;
    columns.push_back({place, numeric, look_like_counts(numbers), distinct_cells(rows, place)});
  }
  const Overlap usual =
      overlap_of(distinct_cells(rows, ends.first), distinct_cells(rows, ends.second));
  std::optional<ColumnPair> best;
  double best_share = 0;
  for (auto first = columns.begin(); first != columns.end(); ++first) {
    for (auto second = first + 1; second != columns.end(); ++second) {
      // The first few users of a sorted list have the same numbers as the ratings two columns on.
      if (first->numeric && second->place > first->place + 1 &&
          is_numeric_column(rows, first->place + 1)) {
        break;
      }
      const ColumnPair pair(first->place, second->place);
      const Overlap rival = overlap_of(first->cells, second->cells);
      if (pair == ends || second->holds_counts || !outweighs(rival, usual, rows.size()) || rival.share() <= best_share)
        continue;
      best = pair;
      best_share = rival.share();
    }
  }
  return best;
}

bool weights_are_likelier_ends(const EdgeList& edges) {
  const auto is_id = [](double weight) {
    return weight >= 0 && weight < NameTable::first_text && is_whole(weight);
  };
  if (edges.weights.empty() || look_like_counts(edges.weights) || !std::ranges::all_of(edges.weights, is_id)) return false;
  const auto members = [](const auto& numbers) {
    std::vector<bool> set(static_cast<std::size_t>(std::ranges::max(numbers)) + 1);
    for (const auto number : numbers) set[static_cast<std::size_t>(number)] = true;
    return set;
  };
  const auto overlap = [](const std::vector<bool>& first, const std::vector<bool>& second) {
    Overlap counts{static_cast<std::size_t>(std::ranges::count(first, true)),
                   static_cast<std::size_t>(std::ranges::count(second, true))};
    for (const auto [left, right] : std::views::zip(first, second))
      counts.shared += left && right ? 1U : 0U;
    return counts;
  };
  const std::vector<bool> targets = members(edges.to);
  const Overlap rival = overlap(targets, members(edges.weights));
  return outweighs(rival, overlap(members(edges.from), targets), edges.from.size());
}

bool may_list_neighbours(Rows rows, bool whole_file) {
  const std::vector<std::string_view> nodes = distinct_cells(rows, 0);
  if (rows.size() < 4 || nodes.size() < rows.size()) return false;
  const bool ragged = std::ranges::any_of(
      rows, [&](const Row& row) { return row.cells.size() != rows[0].cells.size(); });
  const auto is_node = [&](std::string_view cell) {
    return to_count(cell) && (ragged || (whole_file && std::ranges::binary_search(nodes, cell)));
  };
  return std::ranges::all_of(rows, [&](const Row& row) {
    return std::ranges::all_of(row.cells, is_node) && row[0] != row[2] &&
           (row[1] != row[2] || row[1].empty());
  });
}

bool look_like_unix_times(std::span<const double> numbers) {
  constexpr double year_1979 = 3e8;
  constexpr double year_2100 = 4.1e9;
  if (numbers.empty()) return false;
  double unit = 1;
  while (unit < 1e9 && numbers[0] > year_2100 * unit) unit *= 1000;
  return vary_within(numbers, year_1979 * unit, year_2100 * unit);
}

std::string_view resemblance_to_times(std::span<const double> numbers) {
  if (look_like_unix_times(numbers)) return "Unix times";
  if (vary_within(numbers, 1800, 2100)) return "years";
  if (vary_within(numbers, 1900'01'01, 2100'12'31)) return "dates";
  return only_rise(numbers) ? "times or ids, since it only rises" : "";
}

}  // namespace spinodal::io
