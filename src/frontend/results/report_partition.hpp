#pragma once

#include "frontend/job.hpp"

namespace spinodal {

/// The keys of a report's data that describe a partition: its picture, matrix, communities and
/// members, and what is known of them. Their size is bounded, whatever the graph's.
Json partition_report(const Network& network, const ReportSubject& subject);

}  // namespace spinodal
