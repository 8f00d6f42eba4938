#pragma once

#include <functional>
#include <vector>

#include "search/problem.hpp"

namespace spinodal {

struct ChainPlan {
  Label spins = 2;
  double temperature = 1;
  std::size_t chains = 2;
  unsigned sweeps = 0;
};

/// The states that one chain passed through, evenly spaced, after it had settled.
struct ChainRecord {
  std::vector<State> samples{};
  unsigned sweeps = 0;
};

/// Runs independent chains side by side, each from the result of a short search of its own, and
/// calls on_sweep from their threads. An interrupted chain gives what it has: at least one state.
std::vector<ChainRecord> run_chains(const Graph& graph, const Model& model, const ChainPlan& plan,
                                    const Drive& drive, const std::function<void()>& on_sweep);

}  // namespace spinodal
