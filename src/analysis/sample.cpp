// The lowest state overfits: random graphs have good partitions too. Just above the temperature at
// which those would freeze in, only real structure holds nodes in place (Zhang and Moore 2014). So
// the chains run there, with as many spins as keep improving the consensus.
#include "spinodal/sample.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>

#include <fmt/format.h>

#include "analysis/sample_marginals.hpp"
#include "model/transition.hpp"
#include "search/recombine.hpp"
#include "spinodal/errors.hpp"
#include "tasks/parallel.hpp"

namespace spinodal {
namespace {

/// With equal, separate groups the energy falls with 1 - 1/q. More spins must gain this share of
/// what that promises, unless the chains agree better with them and lose no more than noise.
constexpr double least_share_of_promise = 0.15;
constexpr double energy_noise = 1e-3;
constexpr unsigned failed_trials_allowed = 2;

void check_sampling(const Graph& graph, const SampleOptions& options) {
  const NodeId nodes = graph.node_count();
  if (options.spins && (*options.spins < 2 || *options.spins > std::max<NodeId>(nodes, 2))) {
    throw UsageError(
        fmt::format("sampling takes from 2 spins to one for each of the {} nodes", nodes));
  }
  if (options.temperature &&
      !(*options.temperature > 0 && std::isfinite(2 * *options.temperature))) {
    throw UsageError("the temperature must be a finite number above 0");
  }
  if (options.chains < 2 || options.chains > SampleOptions::most_chains) {
    throw UsageError(fmt::format("sampling takes from 2 to {} chains", SampleOptions::most_chains));
  }
  if (options.sweeps == 0U) throw UsageError("sampling takes 1 sweep or more");
  if (options.pairs == PairChoice::all && nodes > SampleOptions::most_nodes_for_all_pairs) {
    throw UsageError(fmt::format(
        "co-assignment of all pairs takes at most {} nodes, not {}; that of edges has no limit",
        SampleOptions::most_nodes_for_all_pairs, nodes));
  }
}

std::vector<CoAssignment> chosen_pairs(const Graph& graph, PairChoice choice) {
  std::vector<CoAssignment> pairs;
  if (choice == PairChoice::edges) {
    graph.for_each_edge([&](NodeId from, NodeId to, double) { pairs.push_back({from, to}); });
  }
  for (NodeId first = 0; choice == PairChoice::all && first < graph.node_count(); ++first) {
    for (NodeId second = first + 1; second < graph.node_count(); ++second)
      pairs.push_back({first, second});
  }
  return pairs;
}

bool worth_its_spins(const SpinTrial& trial, const SpinTrial& fewer) {
  const double promise = (1 - 1.0 / trial.spins) / (1 - 1.0 / fewer.spins) - 1;
  const double gain = (fewer.energy - trial.energy) / std::abs(fewer.energy);
  const bool surer = trial.diagnosis.overlap > fewer.diagnosis.overlap;
  return gain > (surer ? -energy_noise : least_share_of_promise * promise);
}

/// A graph that shows no structure under few spins will show it, if at all, under about as many as
/// it has communities.
Label next_spin_count(Label spins, Label communities, bool seen_structure, Effort effort) {
  constexpr Label few = 16;
  const Label step = effort == Effort::fast && spins >= 4 ? spins
                     : spins < few                        ? std::max<Label>(1, spins / 3)
                                                          : 2 * (spins / 3);
  return std::min(communities,
                  std::max(spins + step, spins < few || seen_structure ? 0 : communities / 4));
}

class Sampler {
 public:
  Sampler(const Graph& graph, const SampleOptions& options, const Deadline& deadline)
      : graph_(graph),
        options_(options),
        deadline_(deadline),
        problem_(graph, {.model = options.model}) {}

  Sampling run() {
    const Label spins = options_.spins ? *options_.spins : choose_spins();
    const ChainPlan plan{spins, temperature_for(spins), options_.chains,
                         options_.sweeps.value_or(default_sweeps())};
    std::vector<ChainRecord> chains = run_stage(plan, Random(options_.run.seed).stream(0), 1);
    Sampling result = summarise_chains(chains, spins);
    result.pairs = chosen_pairs(graph_, options_.pairs);
    measure_co_assignment(chains, result.pairs);
    result.spins = spins;
    result.temperature = plan.temperature;
    result.chain_sweeps = plan.sweeps;
    result.sweeps = sweeps_;
    result.trials = trials_;
    return result;
  }

 private:
  [[nodiscard]] unsigned default_sweeps() const {
    const double sweeps =
        std::clamp(1.2e8 / static_cast<double>(problem_.system().cost() + 1), 60.0, 2000.0);
    const Effort effort = options_.effort;
    return static_cast<unsigned>(sweeps * (effort == Effort::fast     ? 0.25
                                           : effort == Effort::normal ? 1
                                                                      : 8));
  }

  [[nodiscard]] double temperature_for(Label spins) const {
    return options_.temperature ? *options_.temperature : glass_temperature(graph_.links(), spins);
  }

  /// The communities that a quick search finds, lone nodes aside.
  [[nodiscard]] Label most_spins_to_try() const {
    const Deadline never;
    Drive drive{Random(options_.run.seed).stream(1), never};
    const Pieces found = pieces_of(first_pass(problem_, drive).spins);
    const Members members(found.labels, found.count);
    Label groups = 0;
    for (Label label = 0; label < found.count; ++label)
      groups += members.of(label).size() > 1 ? 1 : 0;
    return groups;
  }

  Label choose_spins() {
    const Label most = most_spins_to_try();
    std::optional<SpinTrial> best;
    unsigned failures = 0;
    for (Label spins = 2; most > 2 && failures < failed_trials_allowed && !deadline_.passed();
         spins = next_spin_count(spins, most, best.has_value(), options_.effort)) {
      const SpinTrial& trial = trials_.emplace_back(try_spins(spins));
      if (trial.diagnosis.structured && (!best || worth_its_spins(trial, *best))) {
        best = trial;
        failures = 0;
      } else if (best) {
        ++failures;
      }
      if (spins == most) break;
    }
    return best ? best->spins : 2;
  }

  SpinTrial try_spins(Label spins) {
    const ChainPlan plan{spins, temperature_for(spins), 2, default_sweeps() / 4};
    // The number of trials is not known ahead, so each takes a share of the way to half done.
    std::vector<ChainRecord> chains =
        run_stage(plan, Random(options_.run.seed).stream(spins), progress_ + (0.5 - progress_) / 5);
    const Sampling result = summarise_chains(chains, spins);
    return {spins, plan.temperature, problem_.system().energy(result.consensus) + problem_.offset(),
            result.diagnosis};
  }

  std::vector<ChainRecord> run_stage(const ChainPlan& plan, Random random, double progress_after) {
    const double step =
        (progress_after - progress_) / plan.sweeps / static_cast<double>(plan.chains);
    std::mutex reporting;
    std::vector<ChainRecord> chains =
        run_chains(graph_, options_.model, plan, {random, deadline_}, [&] {
          if (!options_.run.on_progress) return;
          const std::scoped_lock lock(reporting);
          progress_ = std::min(1.0, progress_ + step);
          options_.run.on_progress({progress_});
        });
    for (const ChainRecord& chain : chains) sweeps_ += chain.sweeps;
    return chains;
  }

  const Graph& graph_;
  const SampleOptions& options_;
  const Deadline& deadline_;
  Problem problem_;
  std::vector<SpinTrial> trials_;
  std::uint64_t sweeps_ = 0;
  double progress_ = 0;
};

}  // namespace

Sampling sample(const Graph& graph, const SampleOptions& options) {
  check_sampling(graph, options);
  const Deadline deadline(std::nullopt, options.run.interrupt);
  Sampling result;
  with_threads(options.run.threads, [&] { result = Sampler(graph, options, deadline).run(); });
  result.stopped_by = deadline.interrupted() ? StopReason::interrupt : StopReason::effort;
  result.seconds = deadline.seconds();
  return result;
}

}  // namespace spinodal
