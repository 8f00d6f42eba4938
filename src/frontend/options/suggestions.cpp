#include "frontend/options/suggestions.hpp"

#include <algorithm>
#include <format>
#include <ranges>
#include <utility>

#include "text/join.hpp"

namespace spinodal {
namespace {

constexpr std::size_t most_suggestions = 3;
/// Shorter words are part of too many names.
constexpr std::size_t shortest_part = 4;

/// Levenshtein's distance.
std::size_t edit_distance(std::string_view first, std::string_view second) {
  auto row = std::views::iota(0UZ, second.size() + 1) | std::ranges::to<std::vector>();
  for (const char letter : first) {
    std::size_t diagonal = row[0]++;
    for (std::size_t end = 1; end < row.size(); ++end) {
      const std::size_t replaced = diagonal + (letter == second[end - 1] ? 0 : 1);
      diagonal = std::exchange(row[end], std::min({replaced, row[end] + 1, row[end - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::vector<std::string> similar_names(std::string_view unknown,
                                       std::span<const std::string> known) {
  std::string_view stem = unknown;
  if (stem.ends_with('s')) stem.remove_suffix(1);
  const auto distance = [&](const std::string& name) { return edit_distance(unknown, name); };
  const auto is_similar = [&](const std::string& name) {
    return distance(name) <= std::min(2UZ, (unknown.size() + 1) / 3) ||
           (stem.size() >= shortest_part && name.contains(stem));
  };
  auto names = known | std::views::filter(is_similar) | std::ranges::to<std::vector>();
  std::ranges::stable_sort(names, {}, distance);
  names.resize(std::min(names.size(), most_suggestions));
  return names;
}

std::string did_you_mean(std::span<const std::string> names) {
  return names.empty() ? "" : std::format("; did you mean {}?", joined(names, " or "));
}

}  // namespace spinodal
