#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "bench/plan.hpp"
#include "bench/record.hpp"
#include "spinodal/input.hpp"

namespace spinodal::bench {

struct LoadedGraph {
  std::shared_ptr<const Network> network;
  Partition truth{};  ///< These three may be empty.
  Partition pins{};
  Partition initial{};
  std::map<std::string, Checksum> checksums{};  ///< Of the bytes that were read, by path.
};

struct Recipe {
  Detector detector;
  SolveOptions options;
};

/// A plan, and what its settings mean. Whatever the functions throw becomes the note of a row.
struct Experiment {
  Plan plan;
  std::function<LoadedGraph(const PlanGraph&)> load;
  std::function<Recipe(const PlanGraph&, const PlanMethod&, const Graph&)> prepare;
};

struct BenchOptions {
  std::string folder{};  ///< Where finished runs are kept and found again; empty for nowhere.
  unsigned jobs = 1;     ///< Runs at a time. They share `run.threads` unless the plan sets theirs.
  RunOptions run{};      ///< The seeds are the plan's.
};

struct BenchResult {
  std::vector<RunRecord> records;  ///< In order of run. After an interrupt some are missing.
  std::size_t resumed = 0;         ///< Those that the folder already held.
  std::size_t starved = 0;         ///< Those that found no memory or threads, and are not stored.
};

/// Does the runs that the folder lacks. Throws as RunStore does, and UsageError if a file that a
/// stored run read has changed since.
BenchResult run_experiment(const Experiment& experiment, const BenchOptions& options);

}  // namespace spinodal::bench
