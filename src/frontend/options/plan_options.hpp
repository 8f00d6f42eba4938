#pragma once

#include <string>

#include "bench/experiment.hpp"

namespace spinodal {

/// Reads a plan, whose keys are the options of detect and generate. Throws UsageError, with
/// file and line, for any key or value that those would refuse.
bench::Experiment read_experiment(const std::string& path, const std::string& folder);

}  // namespace spinodal
