#include "analysis/sample/summary.hpp"

#include <limits>
#include <ranges>

#include "analysis/sample/diagnosis.hpp"
#include "analysis/sample/marginals.hpp"

namespace spinodal::sampling {
namespace {

/// The consensus gives up at most this share of the total weight against the search's energy: so
/// much modularity. The model that is fitted may prefer another scale than the user asked for.
constexpr double most_energy_lost = 0.004;
constexpr std::size_t pairs_per_task = 4096;

std::vector<CoAssignment> chosen_pairs(const Graph& graph, PairChoice choice) {
  std::vector<CoAssignment> pairs;
  if (choice == PairChoice::edges) {
    graph.for_each_edge([&](NodeId from, NodeId to, double) { pairs.push_back({from, to}); });
  }
  for (NodeId first = 0; choice == PairChoice::all && first < graph.node_count(); ++first) {
    for (NodeId second = first + 1; second < graph.node_count(); ++second) {
      pairs.push_back({first, second});
    }
  }
  return pairs;
}

/// Leaves the pairs with a node that was not sampled as they are.
void measure_co_assignment(const SampledGraph& sampled, const Partitions& samples,
                           std::span<CoAssignment> pairs) {
  parallel_ranges(pairs.size(), pairs_per_task, [&](std::size_t begin, std::size_t end) {
    struct Count {
      std::size_t pair;
      NodeId first;
      NodeId second;
      std::size_t together = 0;
    };
    std::vector<Count> counts;
    for (std::size_t pair = begin; pair < end; ++pair) {
      const Count count{pair, sampled.place(pairs[pair].first), sampled.place(pairs[pair].second)};
      if (count.first != no_node && count.second != no_node) counts.push_back(count);
    }
    for (const std::span spins : samples) {
      for (Count& count : counts)
        count.together += spins[count.first] == spins[count.second] ? 1U : 0U;
    }
    for (const Count& count : counts) {
      pairs[count.pair].chance =
          static_cast<double>(count.together) / static_cast<double>(samples.size());
    }
  });
}

/// The partition with the sampled nodes in these communities, under labels of their own.
Partition with_sampled(Partition partition, const SampledGraph& sampled,
                       std::span<const Label> communities) {
  const Label first_free = label_bound(partition);
  for (const auto [node, community] : std::views::zip(sampled.nodes(), communities)) {
    partition[node] = first_free + community;
  }
  return number_by_size(partition);
}

/// Where the moves to likelier communities cost too much energy, only the surer ones are made.
Labels consensus_near_search(const Graph& graph, const Model& model, const Partition& partition,
                             const SampledGraph& sampled, std::span<const Marginal> marginals) {
  const Hamiltonian hamiltonian(graph, model, with_layers);
  const double highest =
      hamiltonian.energy(partition) + most_energy_lost * hamiltonian.total_weight();
  for (const double least_lead : {0.0, 0.25, 0.5, 0.75}) {
    Labels consensus = consensus_of(sampled.graph(), marginals, least_lead);
    if (hamiltonian.energy(with_sampled(partition, sampled, consensus)) <= highest)
      return consensus;
  }
  return sampled.restricted(partition).labels;
}

}  // namespace

Sampling without_doubt(const Graph& graph, const SampleOptions& options,
                       const Partition& partition) {
  // Numbered by size, so community 1 has two nodes only if two communities do.
  const bool several = std::ranges::count(partition, 1U) > 1;
  Sampling result{
      .consensus = options.partition.empty() ? partition : options.partition,
      .confidence = std::vector(partition.size(), 1.0),
      .runner_up = Partition(partition.size(), no_label),
      .pairs = chosen_pairs(graph, options.pairs),
      .diagnosis = {.overlap = several ? 1.0 : 0.0, .agree = true, .structured = several},
      .mean_confidence = 1,
      .trials = {}};
  for (CoAssignment& pair : result.pairs) {
    pair.chance = partition[pair.first] == partition[pair.second] ? 1 : 0;
  }
  return result;
}

Sampling without_samples(const Graph& graph, const SampleOptions& options,
                         const Partition& partition) {
  constexpr double unknown = std::numeric_limits<double>::quiet_NaN();
  Sampling result = without_doubt(graph, options, partition);
  std::ranges::fill(result.confidence, unknown);
  for (CoAssignment& pair : result.pairs) pair.chance = unknown;
  result.diagnosis = {};
  result.mean_confidence.reset();
  return result;
}

Sampling summarise(const Graph& graph, const SampleOptions& options, const Partition& partition,
                   const SampledGraph& sampled, const Evidence& evidence) {
  const ChainRun& run = evidence.run;
  const Partitions samples = run.samples();
  const Pieces reference = evidence.replaces_search ? majority_partition(samples, run.spin_count)
                                                    : sampled.restricted(partition);
  const Votes votes(samples, run.spin_count, reference);
  const std::vector<Marginal> marginals =
      estimate_marginals(run, votes, reference.labels, Random(options.run.seed).stream(no_node));

  Sampling result = without_doubt(graph, options, partition);
  Labels consensus = reference.labels;
  if (options.partition.empty()) {
    consensus = evidence.replaces_search
                    ? consensus_of(sampled.graph(), marginals, 0)
                    : consensus_near_search(graph, options.model, partition, sampled, marginals);
    result.consensus = with_sampled(partition, sampled, consensus);
  }
  Labels labels(reference.count, no_label);  // Of the result, for each community with a node.
  for (const auto [node, community] : std::views::zip(sampled.nodes(), consensus)) {
    labels[community] = result.consensus[node];
  }
  for (const auto [node, own, marginal] : std::views::zip(sampled.nodes(), consensus, marginals)) {
    result.confidence[node] = marginal.chance(own);
    const Label second =
        marginal.likeliest([&](Label other) { return other != own && labels[other] != no_label; });
    if (second != no_label) result.runner_up[node] = labels[second];
  }
  result.mean_confidence = std::ranges::fold_left(result.confidence, 0.0, std::plus()) /
                           static_cast<double>(graph.node_count());
  measure_co_assignment(sampled, samples, result.pairs);
  result.diagnosis = diagnose(run, votes, consensus, evidence.gains, evidence.compresses);
  result.spins = run.spin_count;
  result.temperature = run.ensemble.temperature * sampled.weight_unit();
  result.samples = samples.size();
  result.chains = run.chains.size();
  result.sweeps = run.sweeps;
  return result;
}

}  // namespace spinodal::sampling
