// The lowest state overfits: random graphs have good partitions too. Just above the temperature at
// which those would freeze in, only real structure holds nodes in place (Zhang and Moore 2014). So
// the chains run there, with as many spins as keep improving the consensus.
#include "spinodal/sample.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <limits>

#include "analysis/sample/marginals.hpp"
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
/// Roughly what a sample, and each node and pair of it, takes to summarise. Only a time limit needs
/// them.
constexpr double seconds_per_sample = 1e-6;
constexpr double seconds_per_vote = 2e-8;
constexpr double seconds_per_pair = 5e-10;

void check_sampling(const Graph& graph, const SampleOptions& options) {
  const NodeId nodes = graph.node_count();
  if (options.spins && (*options.spins < 2 || *options.spins > std::max<NodeId>(nodes, 2))) {
    throw UsageError(
        std::format("sampling takes from 2 spins to one for each of the {} nodes", nodes));
  }
  if (options.temperature &&
      !(*options.temperature > 0 && std::isfinite(2 * *options.temperature))) {
    throw UsageError("the temperature must be a finite number above 0");
  }
  if (options.chains < 2 || options.chains > SampleOptions::most_chains) {
    throw UsageError(std::format("sampling takes from 2 to {} chains", SampleOptions::most_chains));
  }
  if (options.sweeps == 0U) throw UsageError("sampling takes 1 sweep or more");
  if (options.pairs == PairChoice::all && nodes > SampleOptions::most_nodes_for_all_pairs) {
    throw UsageError(std::format(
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

unsigned default_sweeps(const SpinSystem& system, Effort effort) {
  const double sweeps = std::clamp(1.2e8 / static_cast<double>(system.cost() + 1), 60.0, 2000.0);
  return static_cast<unsigned>(sweeps * (effort == Effort::fast     ? 0.25
                                         : effort == Effort::normal ? 1
                                                                    : 8));
}

/// Those of more than one node.
Label count_groups(const Partition& numbered_by_size) {
  const Members members(numbered_by_size, label_bound(numbered_by_size));
  Label groups = 0;
  while (groups < members.label_count() && members.of(groups).size() > 1) ++groups;
  return groups;
}

/// One set of chains, and what they say.
struct Stage {
  std::vector<ChainRecord> chains{};
  Sampling result{};
};

/// Its tasks are a quick search, the rounds of each trial, and those of the final chains. Wherever
/// the budget ends, the best stage so far stands.
class Sampler {
 public:
  Sampler(const Graph& graph, const SampleOptions& options, const Deadline& deadline)
      : graph_(graph),
        options_(options),
        problem_(graph, {.model = options.model}),
        pairs_(chosen_pairs(graph, options.pairs)),
        usual_sweeps_(default_sweeps(problem_.system(), options.budget.effort)),
        planned_sweeps_(std::min(usual_sweeps_, options.sweeps.value_or(usual_sweeps_))),
        tasks_(options.budget, options.run, deadline,
               1 + rounds_for(problem_.system(), planned_sweeps_) +
                   rounds_for(problem_.system(),
                              options.sweeps.value_or(planned_sweeps_) - planned_sweeps_),
               problem_.system().cost()) {}

  Sampling run() && {
    sketch();
    const Label spins = options_.spins ? *options_.spins : choose_spins();
    Stage last =
        run_stage({.spins = spins,
                   .chains = options_.chains,
                   .sweeps = planned_sweeps_,
                   .most_sweeps = options_.sweeps.value_or(std::numeric_limits<unsigned>::max())},
                  0);
    // Shorter chains would say less than a trial does.
    if (last.result.sweeps >= std::min(planned_sweeps_, trial_sweeps()))
      standing_ = std::move(last);
    Sampling result = std::move(standing_.result);
    measure_co_assignment(standing_.chains, pairs_);
    result.pairs = std::move(pairs_);
    result.trials = std::move(trials_);
    result.trials_cut_short = trials_cut_short_;
    result.work = tasks_.work();
    result.stopped_by = tasks_.stopped_by();
    return result;
  }

 private:
  [[nodiscard]] unsigned trial_sweeps() const { return usual_sweeps_ / 4; }

  /// A partition without confidences.
  void sketch() {
    Sampling& result = standing_.result;
    tasks_.run(1, [&](std::size_t, Drive& drive) {
      const Label spins = options_.spins.value_or(no_label);
      result.consensus = number_by_size(hurried_start(problem_, spins, drive).spins);
    });
    result.confidence.assign(graph_.node_count(), std::numeric_limits<double>::quiet_NaN());
    result.runner_up.assign(graph_.node_count(), no_label);
  }

  Label choose_spins() {
    const Label most = count_groups(standing_.result.consensus);
    const unsigned sweeps = trial_sweeps();
    std::optional<SpinTrial> best;
    unsigned failures = 0;
    for (Label spins = 2; most > 2 && failures < failed_trials_allowed;
         spins = next_spin_count(spins, most, best.has_value(), options_.budget.effort)) {
      tasks_.extend_effort(rounds_for(problem_.system(), sweeps));
      Stage stage = run_stage({.spins = spins, .sweeps = sweeps}, spins);
      const bool whole = stage.result.sweeps == sweeps;
      const bool better = whole && note_trial(stage.result, best);
      failures = better || !best ? 0 : failures + 1;
      if (better) standing_ = std::move(stage);
      trials_cut_short_ = !whole;
      if (!whole || spins == most) break;
    }
    return best ? best->spins : 2;
  }

  /// Returns whether it became the best.
  bool note_trial(const Sampling& result, std::optional<SpinTrial>& best) {
    const double energy = problem_.system().energy(result.consensus) + problem_.offset();
    trials_.push_back({result.spins, result.temperature, energy, result.diagnosis});
    if (!result.diagnosis.structured || (best && !worth_its_spins(trials_.back(), *best))) {
      return false;
    }
    best = trials_.back();
    return true;
  }

  /// Completes the plan. The stage is empty if the budget ends before it has a sample.
  Stage run_stage(ChainPlan plan, std::uint64_t stream) {
    if (!tasks_.open()) return {};
    plan.temperature = options_.temperature ? *options_.temperature
                                            : glass_temperature(graph_.links(), plan.spins);
    plan.seconds_per_sample = seconds_per_sample +
                              seconds_per_vote * graph_.node_count() / thread_count() +
                              seconds_per_pair * static_cast<double>(pairs_.size());
    ChainRun run = run_chains(problem_, plan, Random(options_.run.seed).stream(stream), tasks_);
    if (run.chains.empty()) return {};
    Sampling result = summarise_chains(run.chains, plan.spins);
    result.spins = plan.spins;
    result.temperature = plan.temperature;
    result.chains = plan.chains;
    result.sweeps = run.sweeps;
    return {std::move(run.chains), std::move(result)};
  }

  const Graph& graph_;
  const SampleOptions& options_;
  Problem problem_;
  std::vector<CoAssignment> pairs_;
  unsigned usual_sweeps_;
  unsigned planned_sweeps_;
  TaskSequence tasks_;
  Stage standing_;
  std::vector<SpinTrial> trials_;
  bool trials_cut_short_ = false;
};

}  // namespace

Sampling sample(const Graph& graph, const SampleOptions& options) {
  check_sampling(graph, options);
  const Deadline deadline(options.budget.time_limit, options.run.interrupt);
  Sampling result;
  with_threads(options.run.threads, [&] { result = Sampler(graph, options, deadline).run(); });
  result.seconds = deadline.seconds();
  return result;
}

}  // namespace spinodal
