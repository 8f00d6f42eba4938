#pragma once

#include "analysis/local/neighbourhood.hpp"
#include "tasks/deadline.hpp"

namespace spinodal {

/// Grows the community at the resolution of its Hamiltonian (Reichardt and Bornholdt 2006): admits
/// the neighbour that lowers the energy most, and expels members that have come to raise it, until
/// neither is left.
void grow_at_resolution(Neighbourhood& community, std::size_t max_size, const Deadline& deadline);

}  // namespace spinodal
