// Three ways out of a local optimum. Each returns a cut that is worth quenching, and may be worse
// than the start. Temperatures are in units of the start's mean cut link.
#pragma once

#include "cuts/problem.hpp"
#include "tasks/deadline.hpp"
#include "tasks/random.hpp"

namespace spinodal {

struct CutCooling {
  double start_temperature = 1;
  unsigned sweeps = 10;
};

Cut anneal_cut(const CutProblem& problem, const Cut& start, const CutCooling& cooling,
               Random& random, const Deadline& deadline);

Cut temper_cut(const CutProblem& problem, const Cut& start, Random& random,
               const Deadline& deadline);

/// Learns a chance for each node of being on side 1, from samples that take one sweep downhill.
Cut cross_entropy_cut(const CutProblem& problem, const Cut& start, Random& random,
                      const Deadline& deadline);

}  // namespace spinodal
