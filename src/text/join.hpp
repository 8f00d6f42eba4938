#pragma once

#include <ranges>
#include <string>
#include <string_view>

namespace spinodal {

/// The texts in a row, with `separator` between each two.
template <std::ranges::input_range Texts>
std::string joined(const Texts& texts, std::string_view separator) {
  // views::join_with takes seconds to compile.
  std::string row;
  std::string_view before;
  for (const auto& text : texts) {
    row.append(before).append(text);
    before = separator;
  }
  return row;
}

}  // namespace spinodal
