#pragma once

#include <span>
#include <vector>

#include "model/hamiltonian.hpp"
#include "scores/community_weights.hpp"

namespace spinodal {

/// What the layers' null models expect inside each community and on its boundary, less what the
/// couplings there pay. Throws UsageError if the labels part copies that are tied.
std::vector<CommunityWeight> expected_in_layers(const Hamiltonian& hamiltonian,
                                                std::span<const Label> labels, Label count);

}  // namespace spinodal
