#pragma once

#include "bounds/bracket.hpp"
#include "bounds/steps.hpp"
#include "tasks/random.hpp"

namespace spinodal::bounds {

/// Lowers the bound by packing conflicting cycles. It needs no linear program, and its memory is
/// linear in the links.
Steps pack_cycles(Bracket& bracket, Random random);

}  // namespace spinodal::bounds
