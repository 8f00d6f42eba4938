#include "spinodal/bound.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "bounds/proof.hpp"
#include "search/search.hpp"
#include "spinodal/errors.hpp"

namespace spinodal {
namespace {

constexpr double steps_per_task = 1e7;
/// For the fast, the normal and the strong effort.
constexpr std::array<std::uint64_t, 3> proof_tasks{100, 3000, 30'000};
/// Beyond this, the gap is mostly the bound's, and so the time goes to that.
constexpr std::size_t most_edges_for_normal_search = 250'000;

bool restricts(const Constraints& constraints) {
  return constraints.spins || constraints.communities || constraints.min_size ||
         constraints.max_size || !constraints.pins.empty();
}

/// The annealer finds a partition, and then the proof gets the rest of the budget.
class BoundJob {
 public:
  BoundJob(const Graph& graph, const BoundOptions& options)
      : options_(options),
        hamiltonian_(graph, options.model),
        deadline_(options.budget.time_limit, options.run.interrupt),
        proof_(hamiltonian_, Random(options.run.seed)) {
    result_.ignores_constraints = restricts(options.constraints);
    result_.total_weight = hamiltonian_.total_weight();
    result_.trivial_energy_bound = proof_.trivial_energy_bound();
    result_.energy_bound = proof_.energy_bound();
  }

  Bound run() && {
    const Partition given = number_by_size(options_.partition);
    search(given);
    if (!given.empty()) keep_given_unless_beaten(given);
    proof_.offer(result_.partition);
    const Budget& budget = options_.budget;
    const std::uint64_t last_task = budget.work.value_or(
        budget.time_limit ? std::numeric_limits<std::uint64_t>::max()
                          : result_.work + proof_tasks[std::to_underlying(budget.effort)]);
    record(last_task);
    for (double steps = 0; !proof_.finished() && result_.work < last_task && !deadline_.passed();) {
      proof_.advance_to(steps += steps_per_task);
      ++result_.work;
      record(last_task);
    }
    conclude(last_task);
    return std::move(result_);
  }

 private:
  /// Its tasks count as the first of the work.
  void search(const Partition& given) {
    SolveOptions solving{.model = options_.model, .constraints = options_.constraints};
    const bool large = hamiltonian_.graph().edge_count() > most_edges_for_normal_search;
    const Effort effort = options_.budget.effort;
    solving.budget.effort = large && effort == Effort::normal ? Effort::fast : effort;
    if (!given.empty()) solving.constraints.initial = given;
    Run run(solving.budget, options_.run.seed, {Random(options_.run.seed), deadline_});
    if (options_.budget.work) run.end_after(*options_.budget.work);
    Solution solution = solve({hamiltonian_.graph(), solving}, solving, run);
    result_.partition = std::move(solution.partition);
    result_.energy = hamiltonian_.energy(result_.partition);
    result_.work = solution.work;
  }

  void keep_given_unless_beaten(const Partition& given) {
    result_.given = {.energy = hamiltonian_.energy(given)};
    if (result_.ignores_constraints || beats_given(result_.energy)) return;
    result_.partition = given;
    result_.energy = result_.given->energy;
  }

  /// By more than rounding can explain.
  [[nodiscard]] bool beats_given(double energy) const {
    return energy < result_.given->energy - proof_.rounding();
  }

  /// Takes over what the proof has found.
  void record(std::uint64_t last_task) {
    if (const double value = proof_.best_value(); value > std::exchange(proof_value_, value)) {
      const Labels partition = proof_.best_partition();
      proof_energy_ = hamiltonian_.energy(partition);
      if (!result_.ignores_constraints && proof_energy_ < result_.energy - proof_.rounding()) {
        result_.partition = number_by_size(partition);
        result_.energy = proof_energy_;
      }
    }
    const bool met_exactly = proof_.exact() && result_.energy <= proof_energy_ + proof_.rounding();
    result_.energy_bound =
        std::min(result_.energy, met_exactly ? proof_energy_ : proof_.energy_bound());
    std::vector<BoundPoint>& trace = result_.trace;
    if (trace.empty() || trace.back().energy != result_.energy ||
        trace.back().energy_bound != result_.energy_bound) {
      trace.emplace_back(deadline_.seconds(), result_.work, result_.energy, result_.energy_bound);
    }
    const std::optional<double> limit = options_.budget.time_limit;
    report(std::max(static_cast<double>(result_.work) / static_cast<double>(last_task),
                    limit > 0 ? deadline_.seconds() / *limit : 0));
  }

  void report(double fraction) const {
    if (!options_.run.on_progress) return;
    options_.run.on_progress({std::min(fraction, 1.0), result_.energy, result_.energy_bound});
  }

  [[nodiscard]] bool is_optimal(double energy) const {
    return energy - result_.energy_bound <= tolerance_ ||
           (proof_.closed() && energy <= proof_energy_ + tolerance_ / 2);
  }

  void conclude(std::uint64_t last_task) {
    result_.optimal = is_optimal(result_.energy);
    result_.proof_ended = proof_.finished();
    if (result_.given) {
      result_.given->improved = beats_given(result_.energy);
      result_.given->optimal = !result_.given->improved && is_optimal(result_.given->energy);
    }
    if (deadline_.interrupted() || (!proof_.finished() && result_.work < last_task)) {
      result_.stopped_by = deadline_.reason();
    } else if (result_.work == options_.budget.work) {
      result_.stopped_by = StopReason::work;
    }
    result_.seconds = deadline_.seconds();
    report(1);
  }

  const BoundOptions& options_;
  Hamiltonian hamiltonian_;
  double tolerance_ = bounds::tolerated_gap(hamiltonian_);
  Deadline deadline_;
  bounds::Proof proof_;
  double proof_value_ = -1;
  double proof_energy_ = 0;  ///< Of the proof's best partition, which ignores the constraints.
  Bound result_;
};

}  // namespace

Bound bound(const Graph& graph, const BoundOptions& options) {
  const Partition& given = options.partition;
  if (!given.empty() &&
      (given.size() != graph.node_count() || std::ranges::contains(given, no_label))) {
    throw UsageError("the partition must have one label for each node");
  }
  // The run checks the budget and supplies the threads. Its tasks would repeat on every rank.
  return with_run(options.budget, {.threads = options.run.threads},
                  [&](Run&) { return BoundJob(graph, options).run(); });
}

}  // namespace spinodal
