// What tempering and the cross-entropy method report about their search.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "frontend/json.hpp"
#include "spinodal/solve.hpp"
#include "spinodal/table.hpp"

namespace spinodal {

/// Null when no ladder finished.
Json ladder_summary(const std::optional<LadderReport>& ladder);
std::string ladder_text(const std::optional<LadderReport>& ladder);

Json learning_summary(std::span<const CrossEntropyRound> rounds);
/// The trace, with a row for each round among those for each improvement.
Table learning_table(const Solution& solution);

}  // namespace spinodal
