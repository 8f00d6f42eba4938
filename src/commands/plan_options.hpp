#pragma once

#include "bench/experiment.hpp"

namespace spinodal {

/// Gives the plan's keys the meaning of the options of detect and generate. Throws UsageError, with
/// file and line, for any key or value that those would refuse.
bench::Experiment make_experiment(bench::Plan plan);

}  // namespace spinodal
