#pragma once

#include <ranges>
#include <string>
#include <string_view>

namespace spinodal {

/// The texts in a row, with `separator` between each two.
template <std::ranges::input_range Texts>
std::string joined(const Texts& texts, std::string_view separator) {
  return texts | std::views::join_with(separator) | std::ranges::to<std::string>();
}

}  // namespace spinodal
