#pragma once

#include "bounds/bracket.hpp"
#include "bounds/steps.hpp"
#include "tasks/random.hpp"

namespace spinodal::bounds {

/// Branch and price, with a variable for each community (Aloise et al. 2010).
Steps branch_and_price(Bracket& bracket, Random random);

}  // namespace spinodal::bounds
