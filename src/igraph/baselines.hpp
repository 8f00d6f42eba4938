// igraph's community detectors, given the same graph and model as our own.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "igraph/trial.hpp"
#include "spinodal/solve.hpp"

namespace spinodal {

std::vector<std::string> baseline_names();

/// False also for a name that no baseline has.
bool takes_resolution(std::string_view name);

std::string igraph_version_text();

/// Runs the baseline in a child process, and reports any failure in the result. Under a time limit
/// it restarts until its runs have taken that long, and the lowest energy wins. The first run may
/// take the timeout or the time limit, whichever is longer.
Trial run_baseline(const Graph& graph, std::string_view name, const SolveOptions& options,
                   double timeout);

}  // namespace spinodal
