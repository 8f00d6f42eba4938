#include "analysis/sample_chains.hpp"

#include <algorithm>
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

/// Merging very many communities with care takes longer than a hurried chain does, so those are
/// dealt out among the spins.
State hurried_start(const Problem& limited, const Problem& unlimited, Label spins, Drive& drive) {
  State start = first_pass(unlimited, drive);
  const Label count = label_bound(start.spins);
  if (count <= spins) return start;
  if (count < most_communities_merged) return limited.settle(std::move(start.spins), drive);
  Labels hands = singletons(count);
  drive.random.shuffle(hands);
  for (Label& spin : start.spins) spin = hands[spin] % spins;
  return start;
}

}  // namespace

std::vector<ChainRecord> run_chains(const Graph& graph, const Model& model, const ChainPlan& plan,
                                    const Drive& drive, const std::function<void()>& on_sweep) {
  const Problem limited(graph, {.model = model, .constraints = {.spins = plan.spins}});
  const Problem unlimited(graph, {.model = model});
  const unsigned settling = plan.sweeps / 4;
  const std::size_t most_samples =
      std::max(fewest_samples_kept, labels_kept_per_chain / (graph.node_count() + 32));
  const std::size_t spacing = piece_count(plan.sweeps - settling, most_samples);
  std::vector<ChainRecord> records(plan.chains);
  parallel_for(plan.chains, [&](std::size_t index) {
    const Deadline never;
    Drive starting{drive.random.stream(2 * index), never, plan.chains};
    Drive walking{drive.random.stream(2 * index + 1), drive.deadline, plan.chains};
    const bool hurried = plan.sweeps < sweeps_worth_a_search || drive.deadline.passed();
    State start = hurried ? hurried_start(limited, unlimited, plan.spins, starting)
                          : search_afresh(limited, starting);
    compact_labels(start.spins);
    Walker walker(unlimited.system(), plan, start);
    ChainRecord& record = records[index];
    try {
      while (record.sweeps < plan.sweeps) {
        walker.sweep(walking);
        on_sweep();
        if (++record.sweeps > settling && (plan.sweeps - record.sweeps) % spacing == 0) {
          record.samples.push_back(walker.state());
        }
      }
    } catch (const Abandoned&) {
      record.samples.push_back(walker.state());
    }
  });
  return records;
}

}  // namespace spinodal
