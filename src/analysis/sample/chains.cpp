#include "analysis/sample/chains.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

#include "tasks/parallel.hpp"

namespace spinodal::sampling {
namespace {

constexpr std::size_t rounds_in_a_plan = 100;
/// On more nodes than this, a few rungs would hardly ever swap.
constexpr NodeId most_nodes_tempered = 200;
constexpr std::size_t ladder_rungs = 6;
/// Each sample takes memory and about a sweep to summarise, so large graphs keep fewer.
constexpr std::size_t entries_kept_per_chain = 2'000'000;
constexpr std::size_t fewest_samples_kept = 12;
constexpr std::size_t entries_per_sample = 1000;  ///< What even the smallest one costs.

/// Multiples of the ensemble's temperature. One that the user sets may be too cold for a chain to
/// cross between rival partitions, so on a small graph hotter copies swap states with it.
std::vector<double> ladder_for(const Ensemble& ensemble, bool is_fixed) {
  const Adjacency& links = ensemble.hamiltonian.graph().links();
  if (!is_fixed || links.node_count() > most_nodes_tempered) return {1};
  double heaviest = links.weighted() ? 0 : 1;
  for (const double weight : links.weights) heaviest = std::max(heaviest, std::abs(weight));
  const double hottest = std::max(2.0, heaviest / ensemble.temperature);
  std::vector<double> ladder;
  ladder.reserve(ladder_rungs);
  for (std::size_t rung = 0; rung < ladder_rungs; ++rung) {
    ladder.push_back(std::pow(hottest, static_cast<double>(rung) / (ladder_rungs - 1)));
  }
  return ladder;
}

class Chain {
 public:
  Chain(const Ensemble& ensemble, std::vector<double> ladder, std::span<const Label> start,
        const ChainPlan& plan, Random random)
      : ladder_(std::move(ladder)),
        rungs_(ladder_.size(), Labels(start.begin(), start.end())),
        spin_count_(plan.spins),
        random_(random),
        burn_in_(plan.burn_in),
        most_samples_(
            std::max(fewest_samples_kept,
                     entries_kept_per_chain / (ensemble.hamiltonian.graph().links().entry_count() +
                                               start.size() + entries_per_sample))),
        spacing_(piece_count(plan.sweeps - plan.burn_in, most_samples_)) {}

  [[nodiscard]] std::span<const Label> spins() const { return rungs_[0]; }

  void advance(const Ensemble& ensemble, unsigned from, unsigned to, const Deadline& deadline) {
    Task task{random_.stream(from), deadline};
    for (unsigned done = from + 1; done <= to; ++done) {
      for (auto&& [state, factor] : std::views::zip(rungs_, ladder_)) {
        BoltzmannChain chain = ensemble.chain_from(std::move(state), spin_count_);
        chain.sweep(factor * ensemble.temperature, task);
        state = ensemble.labels_of(chain);
      }
      if (rungs_.size() > 1) swap_rungs(ensemble, done % 2, task.random);
      if (done > burn_in_ && done % spacing_ == 0) samples_.emplace(done, rungs_[0]);
    }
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
  [[nodiscard]] std::vector<Labels> samples_until(unsigned sweeps) && {
    samples_.erase(samples_.upper_bound(sweeps), samples_.end());
    return samples_ | std::views::values | std::views::as_rvalue | std::ranges::to<std::vector>();
  }

 private:
  void swap_rungs(const Ensemble& ensemble, std::size_t first, Random& random) {
    for (std::size_t cold = first; cold + 1 < rungs_.size(); cold += 2) {
      const double gap =
          ensemble.hamiltonian.energy(rungs_[cold]) - ensemble.hamiltonian.energy(rungs_[cold + 1]);
      const double step = 1 / ladder_[cold] - 1 / ladder_[cold + 1];
      if (random.uniform() < std::exp(gap / ensemble.temperature * step)) {
        std::swap(rungs_[cold], rungs_[cold + 1]);
      }
    }
  }

  std::vector<double> ladder_;
  std::vector<Labels> rungs_;  ///< Coldest first.
  Label spin_count_;
  Random random_;
  unsigned burn_in_;
  std::size_t most_samples_;
  std::size_t spacing_;
  std::map<unsigned, Labels> samples_;  ///< By sweep.
};

unsigned sweeps_per_round(const ChainPlan& plan) {
  return static_cast<unsigned>(piece_count(plan.sweeps, rounds_in_a_plan));
}

std::span<const Label> spins_of(const Labels& state) {
  return state;
}

}  // namespace

Partitions ChainRun::samples() const {
  return chains | std::views::join | std::views::transform(spins_of) |
         std::ranges::to<Partitions>();
}

Partitions ChainRun::last_samples() const {
  return chains | std::views::transform([](const auto& chain) { return spins_of(chain.back()); }) |
         std::ranges::to<Partitions>();
}

std::optional<ChainRun> run_chains(const PlantedModel& model, const std::optional<Ensemble>& fixed,
                                   const Partitions& starts, const ChainPlan& plan,
                                   const Random& random, Run& tasks) {
  if (!tasks.open()) return std::nullopt;
  ChainRun run{fixed ? *fixed : model.posterior(starts), plan.spins, {}};
  std::vector<Chain> chains;
  for (const std::span start : starts) {
    chains.emplace_back(run.ensemble, ladder_for(run.ensemble, fixed.has_value()), start, plan,
                        random.stream(chains.size()));
  }
  std::size_t samples = 0;
  while (run.sweeps < plan.most_sweeps &&
         tasks.continues(std::lerp(plan.first_progress, plan.last_progress,
                                   static_cast<double>(run.sweeps) / plan.most_sweeps))) {
    // A round ends with the planned sweeps whatever the budget, since all follow one sequence.
    const unsigned left = (run.sweeps < plan.sweeps ? plan.sweeps : plan.most_sweeps) - run.sweeps;
    const unsigned end = run.sweeps + std::min(left, sweeps_per_round(plan));
    const auto round = [&](std::size_t, const Task& task) {
      parallel_for(chains.size(), [&](std::size_t index) {
        chains[index].advance(run.ensemble, run.sweeps, end, task.deadline);
      });
    };
    if (tasks.batch(1, round) == 0) break;
    run.sweeps = end;
    if (!fixed && end <= plan.burn_in) {
      run.ensemble = model.posterior(chains | std::views::transform(&Chain::spins) |
                                     std::ranges::to<Partitions>());
    }
    samples = 0;
    for (Chain& chain : chains) samples += chain.prune(end);
    tasks.require_time(plan.seconds_per_sample * static_cast<double>(samples));
  }
  if (samples == 0) return std::nullopt;
  for (Chain& chain : chains) run.chains.push_back(std::move(chain).samples_until(run.sweeps));
  return run;
}

}  // namespace spinodal::sampling
