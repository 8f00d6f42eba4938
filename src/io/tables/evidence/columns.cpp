// Which columns hold nodes, ids or lists of nodes.
#include "io/tables/evidence.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <ranges>
#include <unordered_map>
#include <utility>

#include "io/name_table.hpp"
#include "io/stream/text.hpp"
#include "io/tables/weights.hpp"
#include "spinodal/input.hpp"

namespace spinodal::io {
namespace {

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
  /// Any two columns of small numbers share one or two by chance.
  [[nodiscard]] bool is_marked() const { return shared >= 3 && share() >= 0.3; }
};

Overlap overlap_of(const std::vector<std::string_view>& first,
                   const std::vector<std::string_view>& second) {
  const auto shared = std::ranges::count_if(
      first, [&](std::string_view cell) { return std::ranges::binary_search(second, cell); });
  return {first.size(), second.size(), static_cast<std::size_t>(shared)};
}

Overlap overlap_of(Rows rows, ColumnPair columns) {
  return overlap_of(distinct_cells(rows, columns.first), distinct_cells(rows, columns.second));
}

/// The first few users of a sorted list have the same numbers as the ratings two columns on.
constexpr std::size_t more_values_than_ratings = 100;

/// A column of ids shares many values with a column of nodes, but gives itself away by never
/// repeating.
bool outweighs(const Overlap& rival, const Overlap& ends, std::size_t row_count) {
  const bool first_is_id = ends.first == row_count && ends.second < row_count;
  return rival.is_marked() && (first_is_id || 3 * ends.share() < rival.share());
}

/// In a star, or a list of nodes and their parents, one column never repeats though it holds no
/// ids. Numbered rows that are sorted by their first node look alike, but there the parents rise.
bool lists_a_tree(const Overlap& ends, const auto& from, const auto& to) {
  if (ends.first + ends.second - ends.shared != from.size() + 1) return false;
  return ends.second == from.size() ||
         (ends.first == from.size() && std::ranges::equal(from, to, std::greater()) &&
          (ends.second == 1 || !std::ranges::is_sorted(to)));
}

bool lists_a_tree(Rows rows, ColumnPair ends) {
  return lists_a_tree(overlap_of(rows, ends), numbers_in(rows, ends.first),
                      numbers_in(rows, ends.second));
}

/// Nodes that recur have several neighbours, so a number that is fixed for each is not one.
bool is_fixed_by_node(std::span<const double> numbers, const auto& nodes) {
  if (numbers.empty() || numbers.size() != nodes.size()) return false;
  std::unordered_map<double, double> number_of;
  for (std::size_t row = 0; row < numbers.size(); ++row) {
    if (number_of.try_emplace(nodes[row], numbers[row]).first->second != numbers[row]) return false;
  }
  return 2 * number_of.size() <= numbers.size();
}

/// Counts are often 1, and no node is at the end of a fifth of the edges but in a tiny graph.
bool look_like_counts(std::span<const double> numbers) {
  return numbers.size() >= rows_beyond_chance &&
         5 * std::ranges::count(numbers, 1.0) >= std::ssize(numbers);
}

bool is_id(double number) {
  return number >= 0 && is_whole(number);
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

bool never_repeats(Rows rows, std::size_t column) {
  return distinct_count(rows, column) == rows.size();
}

bool share_a_name(Rows rows, ColumnPair columns) {
  return overlap_of(rows, columns).shared > 0;
}

bool draw_on_same_names(Rows rows, ColumnPair columns) {
  return overlap_of(rows, columns).is_marked();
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
  if (lists_a_tree(rows, ends)) return std::nullopt;
  constexpr std::ptrdiff_t most_candidates = 32;
  std::vector<Column> columns;
  for (const std::size_t place : candidates | std::views::take(most_candidates)) {
    const bool numeric = is_numeric_column(rows, place);
    const std::vector<double> numbers = numbers_in(rows, place);
    if (numeric && !std::ranges::all_of(numbers, is_id)) continue;
    columns.push_back({place, numeric, look_like_counts(numbers), distinct_cells(rows, place)});
  }
  const Overlap usual = overlap_of(rows, ends);
  std::optional<ColumnPair> best;
  double best_share = 0;
  for (auto first = columns.begin(); first != columns.end(); ++first) {
    for (auto second = first + 1; second != columns.end(); ++second) {
      if (first->numeric && first->cells.size() <= more_values_than_ratings &&
          second->place > first->place + 1 && is_numeric_column(rows, first->place + 1)) {
        break;
      }
      const ColumnPair pair(first->place, second->place);
      const Overlap rival = overlap_of(first->cells, second->cells);
      if (pair == ends || second->holds_counts || !outweighs(rival, usual, rows.size()) ||
          rival.share() <= best_share ||
          is_fixed_by_node(numbers_in(rows, second->place), numbers_in(rows, first->place)))
        continue;
      best = pair;
      best_share = rival.share();
    }
  }
  return best;
}

std::optional<ColumnPair> likelier_ends(const EdgeList& edges) {
  const auto is_code = [](double weight) {
    return weight < NameTable::first_text && is_id(weight);
  };
  if (edges.weights.empty() || look_like_counts(edges.weights) ||
      !std::ranges::all_of(edges.weights, is_code))
    return std::nullopt;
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
  const std::vector<bool> first = members(edges.from);
  const std::vector<bool> second = members(edges.to);
  const std::vector<bool> third = members(edges.weights);
  const Overlap usual = overlap(first, second);
  if (lists_a_tree(usual, edges.from, edges.to)) return std::nullopt;
  if (outweighs(overlap(second, third), usual, edges.from.size()) &&
      !is_fixed_by_node(edges.weights, edges.to))
    return ColumnPair(1, 2);
  if (usual.first > more_values_than_ratings &&
      outweighs(overlap(first, third), usual, edges.from.size()) &&
      !is_fixed_by_node(edges.weights, edges.from))
    return ColumnPair(0, 2);
  return std::nullopt;
}

bool may_number_the_edges(Rows rows) {
  if (rows.size() < rows_beyond_chance || to_count(rows[0][0]) > 1U ||
      !starts_with_row_numbers(rows, true) || lists_a_tree(rows, {0, 1}))
    return false;
  // A ring or a path counts upwards too.
  const auto links_neighbours = [](const Row& row) {
    return std::abs(to_number(row[1]).value_or(0) - to_number(row[0]).value_or(0)) == 1;
  };
  const std::vector<double> third = numbers_in(rows, 2);
  return 2 * std::ranges::count_if(rows, links_neighbours) < std::ssize(rows) &&
         third.size() == rows.size() && std::ranges::all_of(third, is_id) &&
         std::ranges::max(third) >= static_cast<double>(rows_beyond_chance) &&
         !look_like_counts(third);
}

bool lone_pairs_are_rare(const EdgeList& edges, std::size_t skipped) {
  constexpr std::size_t fewest_edges = 3;
  constexpr std::size_t edges_a_lone_pair = 10;
  const std::size_t count = edges.from.size() - skipped;
  // Names that share a place can only hide a lone pair, and so many places are seldom shared.
  std::vector<bool> seen(std::bit_ceil(16 * count + 1));
  std::vector<bool> seen_again(seen.size());
  const auto place = [&](NameCode name) {
    return (name + (name >= NameTable::first_text ? seen.size() / 2 : 0)) & (seen.size() - 1);
  };
  const auto pairs = std::views::zip(edges.from, edges.to) | std::views::drop(skipped);
  for (const auto [from, to] : pairs) {
    for (const std::size_t at : {place(from), place(to)}) {
      seen_again[at] = seen[at];
      seen[at] = true;
    }
  }
  std::size_t lone = 0;
  for (const auto [from, to] : pairs)
    lone += seen_again[place(from)] || seen_again[place(to)] ? 0U : 1U;
  return count >= fewest_edges && lone * edges_a_lone_pair < count;
}

bool may_list_neighbours(Rows rows, bool whole_file) {
  const std::vector<std::string_view> nodes = distinct_cells(rows, 0);
  if (rows.size() < 4 || nodes.size() < rows.size()) return false;
  const bool ragged = std::ranges::any_of(
      rows, [&](const Row& row) { return row.cells.size() != rows[0].cells.size(); });
  // Neighbours vary as much in one column as in the next, and the weights of a ring do not.
  const std::size_t seconds = distinct_count(rows, 1);
  const std::size_t thirds = distinct_count(rows, 2);
  if (!ragged && (seconds == rows.size() ? thirds < seconds : 2 * thirds < seconds)) return false;
  const auto is_node = [&](std::string_view cell) {
    return to_count(cell) && (ragged || (whole_file && std::ranges::binary_search(nodes, cell)));
  };
  return std::ranges::all_of(rows, [&](const Row& row) {
    return std::ranges::all_of(row.cells, is_node) && row[0] != row[1] && row[0] != row[2] &&
           (row[1] != row[2] || row[1].empty());
  });
}

std::vector<std::string_view> names_in_cell(std::string_view cell) {
  const std::size_t mark = cell.find_first_of(",;");
  std::vector<std::string_view> names;
  for (const auto part :
       cell | std::views::split(mark == std::string_view::npos ? ' ' : cell[mark])) {
    constexpr std::string_view wrapping = " []'";
    const std::string_view text(part);
    const std::size_t start = text.find_first_not_of(wrapping);
    if (start != std::string_view::npos)
      names.push_back(text.substr(start, text.find_last_not_of(wrapping) + 1 - start));
  }
  return names;
}

bool has_lists_in_cells(Rows rows) {
  const auto is_other = [](const Row& row) { return row.cells.size() > 2; };
  if (std::ranges::any_of(rows, is_other) || !never_repeats(rows, 0)) return false;
  const std::vector<std::string_view> nodes = distinct_cells(rows, 0);
  const auto is_node = [&](std::string_view name) {
    return to_count(name) || std::ranges::binary_search(nodes, name);
  };
  std::size_t lists = 0;
  for (const Row& row : rows) {
    const std::vector<std::string_view> names = names_in_cell(row[1]);
    lists += names.size() > 1 && !is_node(row[1]) && std::ranges::all_of(names, is_node) ? 1U : 0U;
  }
  return lists > 1 && 4 * lists >= rows.size();
}

}  // namespace spinodal::io
