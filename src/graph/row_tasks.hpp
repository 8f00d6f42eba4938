#pragma once

#include <algorithm>

#include "spinodal/graph.hpp"

namespace spinodal {

/// The rows that each task of a pass over the links takes. Dense systems have few, long rows.
inline std::size_t rows_per_task(const Adjacency& links) {
  constexpr std::size_t most_rows = 1 << 13;
  constexpr std::size_t most_entries = 1 << 17;
  return std::clamp<std::size_t>(most_entries * links.node_count() / (links.entry_count() + 1), 1,
                                 most_rows);
}

}  // namespace spinodal
