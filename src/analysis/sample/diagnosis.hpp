// Whether the chains agree, and whether they found anything.
#pragma once

#include <span>

#include "analysis/sample/chains.hpp"
#include "analysis/sample/votes.hpp"
#include "spinodal/sample.hpp"

namespace spinodal::sampling {

/// The mean of the links' predictive gains; 0 without links.
double mean_gain(std::span<const float> gains);

/// By how many standard errors the gains of one run exceed those of another on the same links, or
/// exceed 0 if there is no other.
double advantage(std::span<const float> gains, std::span<const float> others = {});

/// Whether the gains are clearly above 0.
bool shows_structure(std::span<const float> gains);

/// There must be two chains or more. `compresses` is PlantedModel's verdict on the partition.
ChainDiagnosis diagnose(const ChainRun& run, const Votes& votes, std::span<const Label> consensus,
                        std::span<const float> gains, bool compresses);

}  // namespace spinodal::sampling
