#pragma once

#include <array>
#include <optional>

#include "spinodal/solve.hpp"
#include "tasks/random.hpp"

namespace spinodal::test {

inline constexpr std::array all_methods{Method::anneal, Method::temper, Method::cross_entropy};

struct TinyProblem {
  Graph graph;
  Model model;
};

/// Eight nodes. Successive trials go through every kind of graph and null model.
TinyProblem random_tiny_problem(int trial, Random& random);

/// Checks each constraint by counting.
bool meets(const Partition& partition, const Constraints& constraints);

/// By enumeration; none if no partition meets the constraints.
std::optional<double> lowest_energy(const Graph& graph, const SolveOptions& options);

}  // namespace spinodal::test
