// What the cells of a column say about its use.
#pragma once

#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "io/tables/head.hpp"
#include "spinodal/graph.hpp"

namespace spinodal::io {

using ColumnPair = std::pair<std::size_t, std::size_t>;

/// A pattern that holds in so many rows is not one that a few typed rows show by chance.
inline constexpr std::size_t rows_beyond_chance = 20;

inline bool is_whole(double number) {
  return number == std::floor(number);
}

/// Whether most of the column's filled cells are numbers.
bool is_numeric_column(Rows rows, std::size_t column);
/// Whether most are numbers that are not whole.
bool is_fractional_column(Rows rows, std::size_t column);
/// The cells that are numbers.
std::vector<double> numbers_in(Rows rows, std::size_t column);
std::size_t distinct_count(Rows rows, std::size_t column);
bool never_repeats(Rows rows, std::size_t column);
bool share_a_name(Rows rows, ColumnPair columns);
/// Whether they have a good part of their names in common, as the two ends of edges do.
bool draw_on_same_names(Rows rows, ColumnPair columns);

/// Whether the first column counts upwards, by ones if `without_gaps`.
bool starts_with_row_numbers(Rows rows, bool without_gaps);

/// The two ends of edges draw on the same names. Returns two of the `candidates` that do so far
/// more than the columns `ends` do, if there are such.
std::optional<ColumnPair> likelier_ends(Rows rows, ColumnPair ends,
                                        std::span<const std::size_t> candidates);
/// The same test on a whole table of numbers, whose third column was read as weights.
std::optional<ColumnPair> likelier_ends(const EdgeList& edges);

/// Whether the first column counts the rows, and the next two could be the ends of edges.
bool may_number_the_edges(Rows rows);

/// Whether so few edges lie between two nodes that have no other edge, that a first row which does
/// is no edge. It passes over the first `skipped` edges.
bool lone_pairs_are_rare(const EdgeList& edges, std::size_t skipped);

/// Whether each row could as well be a numbered node and its neighbours.
bool may_list_neighbours(Rows rows, bool whole_file);
/// The names in a cell such as "2,3", "2 3" or "['a', 'b']".
std::vector<std::string_view> names_in_cell(std::string_view cell);
/// Whether there are two columns: one of nodes, and one with such lists of them.
bool has_lists_in_cells(Rows rows);

/// Varying numbers that could all be times since 1970, in seconds or a thousandth part and so on.
bool look_like_unix_times(std::span<const double> numbers);
/// Whether most of the column's filled cells are years, dates, times of day or Unix times.
bool look_like_times(Rows rows, std::size_t column);
/// Whether they rise down the list, and not merely along with one of the nodes.
bool weights_keep_rising(const EdgeList& edges);
/// What else the weights may be, such as "years"; empty if nothing. Rising is not enough, since
/// lists are sorted by weight too.
std::string_view resemblance_to_times(const EdgeList& edges);

}  // namespace spinodal::io
