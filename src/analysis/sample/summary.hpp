// From the chains to the result, in terms of the user's graph.
#pragma once

#include <span>
#include <vector>

#include "analysis/sample/chains.hpp"
#include "analysis/sample/sampled_graph.hpp"
#include "spinodal/sample.hpp"

namespace spinodal::sampling {

/// Chains that have run, and how well they predict each link.
struct Evidence {
  ChainRun run;
  std::vector<float> gains;
  /// Whether the partition of the search is set aside, and the samples alone give the consensus.
  bool replaces_search = false;
  bool compresses = false;  ///< Whether the given partition, or the search's, is more than noise.
};

/// In all three, the partition is the given one or the search's, numbered by size.
Sampling summarise(const Graph& graph, const SampleOptions& options, const Partition& partition,
                   const SampledGraph& sampled, const Evidence& evidence);

/// The result when each component is one community.
Sampling without_doubt(const Graph& graph, const SampleOptions& options,
                       const Partition& partition);

/// The result when the budget ended too soon.
Sampling without_samples(const Graph& graph, const SampleOptions& options,
                         const Partition& partition);

}  // namespace spinodal::sampling
