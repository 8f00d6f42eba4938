// What score --inner-cheeger adds to the tables and the summary.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "frontend/json.hpp"
#include "spinodal/cheeger.hpp"
#include "spinodal/table.hpp"

namespace spinodal {

/// For each community of a partition.
using InnerBounds = std::vector<InnerCheeger>;

/// A row a community, partition after partition; or else a row a partition, with the bounds on its
/// weakest community and on the mean.
void add_inner_cheeger_columns(Table& table, std::span<const InnerBounds> partitions,
                               bool per_community);

Json inner_cheeger_summary(const InnerBounds& communities);
std::string inner_cheeger_text(const InnerBounds& communities);

}  // namespace spinodal
