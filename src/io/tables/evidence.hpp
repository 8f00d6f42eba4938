// What the cells of a column say about its use.
#pragma once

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

/// Whether most of the column's filled cells are numbers.
bool is_numeric_column(Rows rows, std::size_t column);
/// Whether most are numbers that are not whole.
bool is_fractional_column(Rows rows, std::size_t column);
/// The cells that are numbers.
std::vector<double> numbers_in(Rows rows, std::size_t column);
std::size_t distinct_count(Rows rows, std::size_t column);

/// Whether the first column counts upwards, by ones if `without_gaps`.
bool starts_with_row_numbers(Rows rows, bool without_gaps);

/// The two ends of edges draw on the same names. Returns two of the `candidates` that do so far
/// more than the columns `ends` do, if there are such.
std::optional<ColumnPair> likelier_ends(Rows rows, ColumnPair ends,
                                        std::span<const std::size_t> candidates);
/// The same test on a whole table of numbers, between its first two columns and the next two.
bool weights_are_likelier_ends(const EdgeList& edges);

/// Whether each row could as well be a numbered node and its neighbours.
bool may_list_neighbours(Rows rows, bool whole_file);

/// Varying integers that could all be times since 1970, in seconds or a thousandth part and so on.
bool look_like_unix_times(std::span<const double> numbers);
/// What else than weights the numbers may be, such as "years"; empty if nothing.
std::string_view resemblance_to_times(std::span<const double> numbers);

}  // namespace spinodal::io
