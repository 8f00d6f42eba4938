#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "spinodal/solve.hpp"

namespace spinodal {

enum class TrialStatus {
  ok,
  unsupported,  ///< The method cannot express the model or a constraint.
  skipped,      ///< The graph is beyond the method's reach.
  refused,      ///< It reported an error.
  crashed,
  timeout,
  interrupted,
};

constexpr std::string_view name_of(TrialStatus status) {
  constexpr std::string_view names[] = {"ok",      "unsupported", "skipped",    "refused",
                                        "crashed", "timeout",     "interrupted"};
  return names[static_cast<std::size_t>(status)];
}

/// One run of one method, ours or igraph's.
struct Trial {
  TrialStatus status = TrialStatus::ok;
  std::string note{};  ///< Why there is no solution, or what to know about it.
  /// For a baseline, `work` counts its restarts.
  Solution solution{};
  unsigned threads = 1;
  /// The method's copy of the graph and all that it allocated.
  std::optional<std::size_t> peak_bytes{};
};

}  // namespace spinodal
