// The files that give nodes a label, each with its own rule for nodes that are missing.
#pragma once

#include <string>
#include <vector>

#include "frontend/job.hpp"
#include "frontend/options/option_groups.hpp"

namespace spinodal {

/// Throws InputError, naming a node, unless every node has a label.
NodeLabels read_partition(Job& job, const Network& network, const std::string& path);

/// For --update: nodes may have come and gone, but some must remain.
NodeLabels read_old_partition(Job& job, const Network& network, const std::string& path);

/// For a set that has --truth.
void add_truth_column_option(OptionSet& options);
/// The labels of --truth-column, in that file or, for an empty path, among the graph's attributes.
/// Empty when neither is given. Nodes that the truth lacks have no_label.
Partition read_truth(Job& job, const Network& network, const std::string& path);
/// The same, with the text of each label.
NodeLabels read_named_truth(Job& job, const Network& network, const std::string& path);

struct LabelledConstraints {
  Constraints constraints;
  std::vector<std::string> pin_labels;  ///< The user's text for each label of the pins.
};

LabelledConstraints read_constraints(Job& job, const Network& network,
                                     const ConstraintSettings& settings);

/// Pinned communities take the user's labels. The others are numbered in order, passing over any
/// number that the user took. Empty when nothing is pinned.
std::vector<std::string> community_names(const Partition& partition,
                                         const LabelledConstraints& pinned);
/// Each node's community, under such a name if there are any.
Table::Cells community_cells(const Partition& partition, const LabelledConstraints& pinned);

}  // namespace spinodal
