// detect --update, as the user sees it.
#pragma once

#include <string>
#include <vector>

#include "frontend/job.hpp"

namespace spinodal {

/// The result of an update, with labels from 0 without gaps, and a name for each.
struct NamedPartition {
  Partition partition;
  std::vector<std::string> names;

  /// As numbers if all the names are.
  [[nodiscard]] Table::Cells cells() const;
};

/// Old communities keep their names. New ones are numbered on from the highest number that the old
/// file has, so that a name which has gone out of use is not given to another community.
NamedPartition name_update(const NodeLabels& old, const Partition& updated);

/// What moved, in the summary, the text and the table of --write-moves.
void report_update(const Network& network, const NodeLabels& old, const NamedPartition& updated,
                   Outcome& outcome);

}  // namespace spinodal
