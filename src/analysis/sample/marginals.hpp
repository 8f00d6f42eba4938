// From the states of the chains to what they say about each node and pair.
#pragma once

#include <span>

#include "analysis/sample/chains.hpp"
#include "spinodal/sample.hpp"

namespace spinodal {

/// Renames the spins of every sample to match the consensus, and returns that with its confidence,
/// runners-up, diagnosis and count of samples. There must be two chains or more.
Sampling summarise_chains(std::span<ChainRecord> chains, Label spin_count);

/// Sets the chance of each pair, which is NaN without samples.
void measure_co_assignment(std::span<const ChainRecord> chains, std::span<CoAssignment> pairs);

}  // namespace spinodal
