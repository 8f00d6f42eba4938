#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "spinodal/graph.hpp"
#include "spinodal/model.hpp"
#include "spinodal/run.hpp"

namespace spinodal {

enum class Method { anneal, temper, cross_entropy };

/// Overrides for the cooling schedule, which otherwise comes from the data. Temperatures are in
/// units of edge weight.
struct ScheduleOptions {
  std::optional<double> start_temperature{};
  std::optional<double> stop_temperature{};
  std::optional<unsigned> sweeps{};
};

/// For Method::temper. What is not set comes from the data.
struct TemperingOptions {
  static constexpr std::size_t most_replicas = 1024;

  std::size_t replicas = 8;
  std::optional<double> min_temperature{};
  std::optional<double> max_temperature{};
};

/// For Method::cross_entropy.
struct CrossEntropyOptions {
  static constexpr std::size_t most_samples = 100'000;

  std::optional<std::size_t> samples{};  ///< In a round.
  std::optional<double> elite_share{};
  double smoothing = 0.7;  ///< The weight of each new fit; 0 turns learning off.
  /// Without it this is the textbook method: raw draws on the whole graph, and no other search.
  bool polish = true;
};

struct SolveOptions {
  Model model{};
  Constraints constraints{};
  Method method = Method::anneal;
  ScheduleOptions schedule{};
  TemperingOptions tempering{};
  CrossEntropyOptions cross_entropy{};
  Budget budget{};
  RunOptions run{};
};

/// The best energy known after a task.
struct TracePoint {
  double seconds = 0;
  std::uint64_t work = 0;
  double energy = 0;
};

struct RungStatistics {
  double temperature = 0;
  double mean_energy = 0;
  double specific_heat = 0;  ///< The variance of the energy over the temperature squared.
  double swap_rate = 0;      ///< With the next hotter rung; 0 on the hottest.
};

/// The longest ladder that a tempering run finished.
struct LadderReport {
  std::vector<RungStatistics> rungs{};  ///< Coldest first, measured since they last moved.
  NodeId blocks = 0;                    ///< What it tempered: nodes, or blocks of them.
  Label spins = 0;
  std::uint64_t exchanges = 0;
  /// Journeys of a replica from the coldest rung to the hottest and back.
  std::uint64_t round_trips = 0;
  /// Whether the replicas were exact chains. On a large dense graph they only search.
  bool exact = true;

  /// Whether exact chains made a round trip each, on average.
  [[nodiscard]] bool mixed() const { return exact && round_trips >= rungs.size(); }
};

/// One round of the cross-entropy method.
struct CrossEntropyRound {
  TracePoint best{};
  std::uint64_t restarts = 0;  ///< Before this round.
  double elite_threshold = 0;  ///< The highest energy in the elite.
  double entropy = 0;          ///< Of the new distribution, in bits a link.
  double divergence = 0;       ///< Jensen-Shannon, from the old one, in bits a link.
};

struct Solution {
  /// Communities are numbered from 0, largest first, ties by first node.
  Partition partition;
  double energy = 0;
  std::uint64_t work = 0;
  StopReason stopped_by = StopReason::effort;
  double seconds = 0;
  std::vector<TracePoint> trace;
  std::optional<LadderReport> ladder{};     ///< From tempering, once a ladder has run.
  std::vector<CrossEntropyRound> rounds{};  ///< From the cross-entropy method.
};

/// Minimises the Hamiltonian. The same seed and work give the same partition at any thread count.
/// Throws UsageError for options out of range and for constraints that no partition meets.
Solution solve(const Graph& graph, const SolveOptions& options = {});

}  // namespace spinodal
