// When a bound is close enough to a value to prove it optimal.
#pragma once

#include <limits>

#include "model/hamiltonian.hpp"

namespace spinodal::bounds {

/// A smaller gap counts as closed. It is a billionth of the total weight, but at most a thousandth
/// of the median link, since a few heavy links would otherwise hide all the others.
double tolerated_gap(const Hamiltonian& hamiltonian);

/// The most that rounding changes a sum of that many short products, whose sizes add up to
/// `magnitude`, in any order of addition (Higham, "Accuracy and stability of numerical
/// algorithms").
template <class Real = double>
double rounding_error(double terms, double magnitude) {
  constexpr double roundings_in_a_term = 32;
  constexpr auto epsilon = static_cast<double>(std::numeric_limits<Real>::epsilon());
  return (terms + roundings_in_a_term) * epsilon * magnitude;
}

/// A number of which every difference of two energies is a whole multiple, or 0 if none is known.
/// For Newman's modularity with whole-number weights it is 1 / 2m.
double energy_spacing(const Hamiltonian& hamiltonian);

struct Precision {
  double rounding = 0;   ///< The most that a computed value of a good partition is off.
  double tolerance = 0;  ///< A smaller gap counts as closed.
  double spacing = 0;    ///< Of the values, or 0.
};

}  // namespace spinodal::bounds
