// Makes the problem smaller without losing its optimum, in memory linear in the edges.
#pragma once

#include <vector>

#include "bounds/part.hpp"
#include "bounds/precision.hpp"
#include "model/hamiltonian.hpp"

namespace spinodal::bounds {

struct ReducedPart {
  Part part;
  Precision precision;
  std::vector<Label> blocks;  ///< The block that each of its nodes stands for.
};

/// The least H is at least base_energy - unit * (the sum of the parts' greatest values).
struct Reduced {
  Pieces blocks;                     ///< Nodes that are together in every optimal partition.
  std::vector<ReducedPart> parts{};  ///< Smallest first. A block that is in none stays alone.
  double unit = 1;                   ///< Near the total weight, so that no value is far above 1.
  double base_energy = 0;
  double trivial_energy_bound = 0;
  double rounding = 0;  ///< The most that an energy which is summed from these is off.
  /// False if the two sides above may differ. That happens on a large signed graph, whose unlinked
  /// pairs attract and are too many to list.
  bool keeps_optimum = true;
};

Reduced reduce(const Hamiltonian& hamiltonian);

}  // namespace spinodal::bounds
