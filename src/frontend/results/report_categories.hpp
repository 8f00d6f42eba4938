// What a report says of the truth and of the nodes' attributes.
#pragma once

#include <span>

#include "frontend/json.hpp"
#include "spinodal/input.hpp"

namespace spinodal {

/// The truth, if there is one, and then the attributes that explain the communities best. Each has
/// its `name`, its `texts`, the `values` of the listed nodes, and the columns of the `dominant`
/// value of each of the first communities, which are numbered by size.
Json category_report(const Network& network, const NodeLabels& truth, const Partition& communities,
                     Label listed_communities, std::span<const NodeId> listed_nodes);

/// How many nodes each large community shares with each large known group. A last row and a last
/// column gather the others, which may be none.
Json confusion_report(const NodeLabels& truth, const Partition& communities);

}  // namespace spinodal
