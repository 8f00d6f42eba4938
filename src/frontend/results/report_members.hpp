// The nodes that a report lists, and that its reader can search and open.
#pragma once

#include <span>
#include <vector>

#include "frontend/json.hpp"
#include "spinodal/input.hpp"

namespace spinodal {

/// Each community's nodes, the best linked first.
using Communities = std::span<const std::vector<NodeId>>;

/// How many members each community may list, so that together they fit a page. It is at least 1.
std::size_t member_quota(const NodeNames& names, Communities communities);

/// Columns with a row for each of the listed nodes. `confidence` may be empty.
Json member_columns(const Network& network, const Partition& partition,
                    std::span<const double> confidence, std::span<const NodeId> listed);

/// For as many communities as fit a page: how many of its first members are `drawn`, and the
/// `links` among them, out of `link_count`.
Json inner_link_report(const Graph& graph, Communities communities, std::size_t quota);

}  // namespace spinodal
