// Quick partitions from singletons.
#pragma once

#include "search/problem.hpp"

namespace spinodal {

/// A good partition in a few sweeps: the whole of the fast effort, and every solver's first task.
/// It is settled, and never worse than the user's start.
State first_pass(const Problem& problem, Drive& drive);

/// A partition in a random style. No one style suits all graphs, and drafts in different styles
/// differ where the graph leaves doubt.
Labels draft(const Problem& problem, const SpinSystem& system, Drive& drive);

}  // namespace spinodal
