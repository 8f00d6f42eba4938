#include "analysis/sample/chains.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "model/transition.hpp"
#include "moves/boltzmann.hpp"
#include "search/recombine.hpp"
#include "search/replicas.hpp"
#include "tasks/parallel.hpp"

namespace spinodal {
namespace {

/// On more nodes than this, a few rungs would hardly ever swap.
constexpr NodeId most_nodes_tempered = 200;
constexpr std::size_t sampling_rungs = 5;
constexpr unsigned sweeps_worth_a_search = 50;
constexpr Label most_communities_merged = 100'000;
constexpr std::size_t labels_kept_per_chain = 2'000'000;
constexpr std::size_t fewest_samples_kept = 16;
constexpr std::size_t cost_of_a_round = 20'000;

/// One chain or, on a small graph, the coldest rung of a ladder, which also crosses the barriers
/// between rival partitions.
class Walker {
 public:
  Walker(const SpinSystem& system, const ChainPlan& plan, const State& start)
      : system_(system), temperature_(plan.temperature) {
    if (system.size() > most_nodes_tempered) {
      chain_.emplace(system, start.spins, plan.spins);
      return;
    }
    const double hottest =
        2 * std::max(temperature_, glass_temperature(system.links(), plan.spins));
    replicas_.emplace(system, plan.spins, std::span(&start, 1),
                      LadderShape{temperature_, hottest, sampling_rungs, plan.sweeps / 4});
  }

  void sweep(Drive& drive) {
    if (chain_) return chain_->sweep(temperature_, drive);
    std::vector<State> states(sampling_rungs);
    for (std::size_t rung = 0; rung < sampling_rungs; ++rung) {
      states[rung] = evaluate(system_, replicas_->advanced(rung, 1, drive));
    }
    replicas_->exchange(states, drive.random);
  }

  [[nodiscard]] State state() const {
    return evaluate(system_, chain_ ? chain_->spins() : replicas_->on(0));
  }

 private:
  const SpinSystem& system_;
  double temperature_;
  std::optional<BoltzmannChain> chain_;
  std::optional<Replicas> replicas_;
};

/// A walker, and the states that it keeps.
class Chain {
 public:
  Chain(const SpinSystem& system, const ChainPlan& plan, const State& start, Random random)
      : walker_(system, plan, start),
        random_(random),
        most_samples_(std::max(fewest_samples_kept, labels_kept_per_chain / (system.size() + 32))),
        spacing_(piece_count(plan.sweeps - plan.sweeps / 4, most_samples_)) {}

  void advance(unsigned from, unsigned to, const Deadline& deadline) {
    Drive drive{random_, deadline};
    for (unsigned done = from; done < to;) {
      walker_.sweep(drive);
      if (++done % spacing_ == 0) samples_.emplace_hint(samples_.end(), done, walker_.state());
    }
    random_ = drive.random;
  }

  /// Drops the first quarter of that many sweeps, and thins the rest out if they are too many.
  /// Returns how many samples are left.
  std::size_t prune(unsigned sweeps) {
    samples_.erase(samples_.begin(), samples_.upper_bound(sweeps / 4));
    if (samples_.size() > most_samples_ + 1) {
      spacing_ *= 2;
      std::erase_if(samples_, [&](const auto& sample) { return sample.first % spacing_ != 0; });
    }
    return samples_.size();
  }

  /// Later sweeps belong to a round that was given up.
  [[nodiscard]] ChainRecord record_until(unsigned sweeps) && {
    ChainRecord record;
    for (auto& [sweep, state] : samples_) {
      if (sweep <= sweeps) record.samples.push_back(std::move(state));
    }
    return record;
  }

 private:
  Walker walker_;
  Random random_;
  std::size_t most_samples_;
  std::size_t spacing_;
  std::map<unsigned, State> samples_;  ///< By sweep.
};

State start_of_chain(const Problem& problem, const ChainPlan& plan, Drive drive) {
  State start = plan.sweeps < sweeps_worth_a_search
                    ? hurried_start(problem, plan.spins, drive)
                    : search_afresh(problem.with_spins(plan.spins), drive);
  compact_labels(start.spins);
  return start;
}

unsigned sweeps_per_round(const SpinSystem& system) {
  return static_cast<unsigned>(1 + cost_of_a_round / (system.cost() + 1000));
}

}  // namespace

// Merging very many communities with care takes longer than a hurried chain does, so those are
// dealt out among the spins.
State hurried_start(const Problem& problem, Label spins, Drive& drive) {
  State start = first_pass(problem, drive);
  const Label count = label_bound(start.spins);
  if (count <= spins) return start;
  if (count < most_communities_merged) {
    return problem.with_spins(spins).settle(std::move(start.spins), drive);
  }
  Labels hands = singletons(count);
  drive.random.shuffle(hands);
  for (Label& spin : start.spins) spin = hands[spin] % spins;
  return start;
}

std::uint64_t rounds_for(const SpinSystem& system, unsigned sweeps) {
  return piece_count(sweeps, sweeps_per_round(system));
}

ChainRun run_chains(const Problem& problem, const ChainPlan& plan, const Random& random,
                    TaskSequence& tasks) {
  const SpinSystem& system = problem.system();
  std::vector<std::optional<Chain>> chains(plan.chains);
  ChainRun run;
  std::size_t samples = 0;
  while (run.sweeps < plan.most_sweeps) {
    // A round ends with the planned sweeps whatever the budget, since all follow one sequence.
    const unsigned left = (run.sweeps < plan.sweeps ? plan.sweeps : plan.most_sweeps) - run.sweeps;
    const unsigned end = run.sweeps + std::min(left, sweeps_per_round(system));
    const auto round = [&](std::size_t, const Drive& drive) {
      parallel_for(plan.chains, [&](std::size_t index) {
        std::optional<Chain>& chain = chains[index];
        if (!chain) {
          const Drive starting{random.stream(2 * index), drive.deadline, plan.chains};
          chain.emplace(system, plan, start_of_chain(problem, plan, starting),
                        random.stream(2 * index + 1));
        }
        chain->advance(run.sweeps, end, drive.deadline);
      });
    };
    if (tasks.run(1, round) == 0) break;
    run.sweeps = end;
    samples = 0;
    for (std::optional<Chain>& chain : chains) samples += chain->prune(end);
    tasks.require_time(plan.seconds_per_sample * static_cast<double>(samples));
  }
  for (std::size_t index = 0; samples > 0 && index < plan.chains; ++index) {
    run.chains.push_back(std::move(*chains[index]).record_until(run.sweeps));
  }
  return run;
}

}  // namespace spinodal
