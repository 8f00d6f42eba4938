#pragma once

#include "frontend/job.hpp"

namespace spinodal {

/// The keys of a report's data that describe a partition: `picture`, `communities`, `sizes` and
/// perhaps `confidence`. Their size is bounded, whatever the graph's.
Json partition_report(const Network& network, const ReportSubject& subject);

}  // namespace spinodal
