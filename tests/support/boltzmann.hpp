#pragma once

#include <map>

#include "spinodal/graph.hpp"
#include "spinodal/model.hpp"

namespace spinodal::test {

/// Partitions are labelled in order of first node.
using Distribution = std::map<Partition, double>;

/// The chance of each partition that meets the constraints in the q-state model, by enumeration.
Distribution boltzmann_distribution(const Graph& graph, const Model& model,
                                    const Constraints& constraints, Label spins,
                                    double temperature);

/// The total variation distance between the chances and the frequencies behind the counts.
double distance_between(const Distribution& chances, const Distribution& counts);

}  // namespace spinodal::test
