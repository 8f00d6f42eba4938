#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "spinodal/graph.hpp"
#include "spinodal/model.hpp"
#include "spinodal/run.hpp"

namespace spinodal {

enum class Method { anneal };

/// Overrides for the cooling schedule, which otherwise comes from the data. Temperatures are in
/// units of edge weight.
struct ScheduleOptions {
  std::optional<double> start_temperature{};
  std::optional<double> stop_temperature{};
  std::optional<unsigned> sweeps{};
};

struct SolveOptions {
  Model model{};
  Constraints constraints{};
  Method method = Method::anneal;
  ScheduleOptions schedule{};
  Budget budget{};
  RunOptions run{};
};

/// The best energy known after a task.
struct TracePoint {
  double seconds = 0;
  std::uint64_t work = 0;
  double energy = 0;
};

struct Solution {
  /// Communities are numbered from 0, largest first, ties by first node.
  Partition partition;
  double energy = 0;
  std::uint64_t work = 0;
  StopReason stopped_by = StopReason::effort;
  double seconds = 0;
  std::vector<TracePoint> trace;
};

/// Minimises the Hamiltonian. The same seed and work give the same partition at any thread count.
/// Throws UsageError for options out of range and for constraints that no partition meets.
Solution solve(const Graph& graph, const SolveOptions& options = {});

}  // namespace spinodal
