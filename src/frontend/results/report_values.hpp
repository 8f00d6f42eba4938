// Names and numbers, cut to what a page can show, which bounds its size.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "frontend/json.hpp"
#include "report/layout.hpp"

namespace spinodal {

inline constexpr std::size_t most_shown_name_bytes = 200;

/// A long name is cut between UTF-8 characters.
std::string shown_name(std::string_view name);

double with_digits(double value, int significant_digits);

/// For each link, its two ends and its weight, all in one list.
Json link_list(std::span<const report::Link> links);

/// A list with field(row) for each row. A page gets its long tables as such columns.
template <class Rows, class Field>
Json column_of(const Rows& rows, Field field) {
  Json column = Json::array();
  for (const auto& row : rows) column.push_back(std::invoke(field, row));
  return column;
}

}  // namespace spinodal
