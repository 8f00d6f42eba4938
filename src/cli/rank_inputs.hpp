#pragma once

#include "frontend/options/options.hpp"
#include "tasks/team.hpp"

namespace spinodal {

/// Readies the ranks on offer to read the same input. A launcher gives standard input to rank 0
/// alone, so the others get a copy. Returns false if an input is any other pipe or device, and
/// throws InputError if the ranks see different files.
bool give_inputs_to_all_ranks(const OptionSet& options, const Team& team);

}  // namespace spinodal
