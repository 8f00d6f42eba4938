#pragma once

#include <span>

#include "analysis/local/neighbourhood.hpp"
#include "tasks/deadline.hpp"

namespace spinodal {

/// The positive weight at each node, loops included, and its sum.
struct Volumes {
  explicit Volumes(const Graph& graph);

  std::vector<double> of_nodes;
  double total = 0;
  std::size_t linked_nodes = 0;  ///< Those with any volume.
};

/// Makes the community, which holds only its seeds, into their group at the scale where it stands
/// out most. The Hamiltonian's resolution must be 1.
void find_group(Neighbourhood& community, const Volumes& volumes, std::size_t max_size,
                const Deadline& deadline);

}  // namespace spinodal
