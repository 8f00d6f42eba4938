// docs/input.md states these.
#pragma once

#include <cstddef>

#include "io/stream/bad_line.hpp"

namespace spinodal::io {

inline constexpr std::size_t longest_line = std::size_t{128} << 20;
inline constexpr std::size_t longest_name = std::size_t{1} << 16;
inline constexpr std::size_t longest_xml_run = std::size_t{16} << 20;
inline constexpr std::size_t most_columns = std::size_t{1} << 20;
inline constexpr std::size_t deepest_nesting = 200;
/// Nodes that only a count in a header brings into being, so that a tiny file cannot fill memory.
inline constexpr std::size_t most_unlisted_nodes = 10'000'000;
/// Likewise for the edges between two groups of nodes in DOT.
inline constexpr std::size_t most_implied_edges = 10'000'000;

inline void refuse_deep_nesting(std::size_t depth, std::size_t line) {
  if (depth > deepest_nesting) fail(line, "the nesting is deeper than {} levels", deepest_nesting);
}

}  // namespace spinodal::io
