#pragma once

#include "bounds/bracket.hpp"
#include "bounds/steps.hpp"
#include "tasks/random.hpp"

namespace spinodal::bounds {

/// Branch and cut, with a variable for each pair of nodes (Grötschel and Wakabayashi 1989).
Steps branch_and_cut(Bracket& bracket, Random random);

}  // namespace spinodal::bounds
