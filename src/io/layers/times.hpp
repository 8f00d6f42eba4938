// Reading the cells of a column as times.
#pragma once

#include <vector>

#include "io/layers/listed_layers.hpp"

namespace spinodal::io {

inline constexpr double seconds_per_day = 86'400;

struct Times {
  enum class Kind {
    numbers,
    dates,    ///< Seconds since 1970 in UTC, here and in the next.
    moments,  ///< Dates, of which some have a time of day.
    clock,    ///< Seconds since midnight.
    ranks     ///< Of names that differ only in a number, such as "week 9" and "week 10".
  };
  Kind kind = Kind::numbers;
  std::vector<double> values{};  ///< For each cell.
};

/// The place of each text in natural order.
std::vector<double> natural_ranks(const TextList& texts);

/// Throws BadLine unless all are of one kind, and can be read in one way only.
Times read_times(const ListedLayers& cells);

/// Numbers that stand for dates, as dates: 20240131, or a count of seconds or their thousandths
/// and so on since 1970. Other numbers are returned as they are.
Times as_dates(Times numbers);

}  // namespace spinodal::io
