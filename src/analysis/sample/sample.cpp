// A search gives the partition and the scale. Chains from other, independent searches then sample
// the posterior of a planted partition, and a node's confidence is its marginal there.
//
// The lowest state overfits: random graphs have good partitions too, and on a sparse graph they can
// hide the real groups (Zhang and Moore 2014). So where the search's partition is no better than
// noise could give, other numbers of spins are tried, and cross-validation chooses among them.
#include "spinodal/sample.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <limits>
#include <ranges>

#include "analysis/resolution/survey.hpp"
#include "analysis/sample/diagnosis.hpp"
#include "analysis/sample/searches.hpp"
#include "analysis/sample/summary.hpp"
#include "search/search.hpp"
#include "spinodal/errors.hpp"

namespace spinodal::sampling {
namespace {

/// The sweeps of a chain read about this many entries, within these bounds.
constexpr double entries_per_chain = 3e7;
constexpr double fewest_sweeps = 60;
constexpr double most_sweeps = 1000;
constexpr unsigned fewest_trial_sweeps = 30;
constexpr unsigned most_trial_sweeps = 200;
constexpr unsigned failed_trials_allowed = 2;
/// Roughly what each link and node of a sample, and each pair, takes to summarise. Only a time
/// limit needs them.
constexpr double seconds_per_entry = 2e-8;
constexpr double seconds_per_pair = 5e-10;
/// The share of the remaining progress that each stage takes. How many trials there will be is not
/// known beforehand.
constexpr double share_of_search = 0.1;
constexpr double share_of_trial = 0.12;
constexpr double share_of_final_chains = 0.85;

void check_options(const Graph& graph, const SampleOptions& options) {
  const NodeId nodes = graph.node_count();
  if (options.spins && (*options.spins < 2 || *options.spins > std::max<NodeId>(nodes, 2))) {
    throw UsageError(
        std::format("sampling takes from 2 spins to one for each of the {} nodes", nodes));
  }
  if (!options.partition.empty() &&
      (options.partition.size() != nodes || std::ranges::contains(options.partition, no_label))) {
    throw UsageError("the partition to judge must have a label for each node");
  }
  if (!options.partition.empty() && options.spins) {
    throw UsageError("the partition to judge sets the number of spins");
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

double entries_of(const Graph& graph) {
  return static_cast<double>(graph.links().entry_count()) + 4.0 * graph.node_count() + 1;
}

unsigned usual_sweeps(const Graph& graph, Effort effort) {
  const double sweeps =
      std::clamp(entries_per_chain / entries_of(graph), fewest_sweeps, most_sweeps);
  return static_cast<unsigned>(sweeps * parameters_for(effort).chain_length);
}

ChainPlan final_plan(const Graph& graph, const SampleOptions& options) {
  const unsigned usual = usual_sweeps(graph, options.budget.effort);
  const unsigned sweeps = std::min(usual, options.sweeps.value_or(usual));
  return {.sweeps = sweeps, .most_sweeps = options.sweeps.value_or(sweeps)};
}

/// A chain hardly ever founds a community, so spare spins take half of the largest ones.
void use_every_spin(Pieces& start, Label spins, Random& random) {
  while (start.count < spins) {
    const Members members(start.labels, start.count);
    const Label largest = std::ranges::max(std::views::iota(Label{0}, start.count), {},
                                           [&](Label label) { return members.of(label).size(); });
    for (const NodeId node : members.of(largest)) {
      if (random.below(2) == 0) start.labels[node] = start.count;
    }
    ++start.count;
  }
}

Partitions labels_of(const std::vector<Pieces>& starts) {
  return {std::from_range, starts | std::views::transform(&Pieces::labels)};
}

/// Its tasks are a quick search, a full one, and for each set of chains their starts and their
/// rounds. Wherever the budget ends, the best evidence so far stands.
class Sampler {
 public:
  Sampler(const Graph& graph, const SampleOptions& options, Run& run)
      : graph_(graph),
        options_(options),
        run_(run),
        partition_(first_partition()),
        sampled_(options.temperature ? SampledGraph(graph) : SampledGraph(graph, partition_)),
        model_(sampled_.graph(), options.model) {
    run.set_task_size(graph.links().entry_count());
    if (!options.temperature) return;
    fixed_ = Ensemble{Hamiltonian(graph, options.model, with_layers), *options.temperature};
  }

  Sampling sample() && {
    const bool in_doubt = !sampled_.nodes().empty();
    if (in_doubt) gather_evidence();
    run_.end_effort();
    Sampling result = best_      ? summarise(graph_, options_, partition_, sampled_, *best_)
                      : in_doubt ? without_samples(graph_, options_, partition_)
                                 : without_doubt(graph_, options_, partition_);
    result.trials = std::move(trials_);
    result.trials_cut_short = trials_cut_short_;
    result.work = run_.work();
    result.stopped_by = run_.stopped_by();
    result.seconds = run_.seconds();
    return result;
  }

 private:
  [[nodiscard]] bool judging() const { return !options_.partition.empty(); }
  [[nodiscard]] bool is_limited() const {
    return options_.budget.time_limit || options_.budget.work;
  }

  [[nodiscard]] SolveOptions search_options(const Model& model, Effort effort,
                                            std::optional<Label> spins) const {
    return {.model = model,
            .constraints = {.spins = spins},
            .budget = {effort},
            .run = {.seed = options_.run.seed}};
  }

  /// The given one, or that of `solve`. The first task always counts, so where a limit could end
  /// the run, it is a quick search and the second is the full one.
  Partition first_partition() {
    const Budget& budget = options_.budget;
    const Effort first = is_limited() ? Effort::fast : budget.effort;
    Partition partition = number_by_size(options_.partition);
    std::optional<Effort> done;
    for (const Effort effort : {first, budget.effort}) {
      Partition found;
      const auto search = [&](std::size_t, const Task& task) {
        if (judging() || effort == done) return;
        found = solve_within(task, graph_, search_options(options_.model, effort, options_.spins))
                    .partition;
        task.deadline.abandon_if_passed();
      };
      if (run_.batch(1, search) == 1 && !found.empty()) partition = std::move(found);
      done = effort;
    }
    return partition;
  }

  void gather_evidence() {
    if (!run_.continues(progress_)) return;
    const Pieces own = sampled_.restricted(partition_);
    // Communities that are left out keep their spins.
    const Label left_out = label_bound(partition_) - own.count;
    const Label spins =
        std::max({Label{2}, own.count, options_.spins.value_or(left_out) - left_out});
    model_.calibrate(own.labels);
    const bool could_be_noise = !model_.compresses();
    if (model_.is_dependent_noise()) calibrate_at_best_scale();
    // Chains that started from a partition that a search found in noise would stay near it, and
    // confirm it. So only a given partition that is more than noise is their start.
    const std::vector<Pieces> starts =
        judging() && !could_be_noise
            ? make_starts([&](Task&) { return auto(own); })
            : make_starts([&, model = fixed_ ? options_.model : model_.fit({own.labels}).model](
                              Task& task) { return search_start(model, spins, task); });
    // A higher resolution, or a density, asks for small communities, whatever else would fit.
    const bool may_replace = could_be_noise && !judging() && options_.model.resolution <= 1 &&
                             entry_of(options_.model.null).matches_weight;
    if (!may_replace || options_.spins || fixed_) {
      run_final(labels_of(starts), spins, may_replace && options_.spins);
      if (best_) best_->compresses = !could_be_noise;
      return;
    }
    choose_spins(labels_of(starts), spins);
    if (best_) run_final(best_->run.last_samples(), best_->run.spin_count, best_->replaces_search);
  }

  /// A coarse or poor partition leaves real groups unexplained, and they look like dependent cells.
  void calibrate_at_best_scale() {
    Partition best;
    const auto search = [&](std::size_t, Task& task) {
      const Graph& graph = sampled_.graph();
      const SolveOptions plain;
      const Describer describer(graph, plain.model.null);
      Run run({}, task.random(), task);
      const Survey survey(graph, describer, plain, affordable_improvements(graph), run);
      task.deadline.abandon_if_passed();
      best.assign_range(survey.best().partition);
    };
    if (run_.batch(1, search) == 1) model_.calibrate(best);
  }

  /// A start for each chain, or none if the budget ends first.
  template <class Make>
  std::vector<Pieces> make_starts(Make make) {
    std::vector<Pieces> starts(options_.chains);
    const std::size_t made = run_.batch(starts.size(), [&](std::size_t chain, Task& task) {
      starts[chain] = make(task);
      task.deadline.abandon_if_passed();
    });
    if (made < starts.size()) starts.clear();
    return starts;
  }

  /// Quick searches end in different optima, whose differences single spins would never cross.
  [[nodiscard]] Pieces search_start(const Model& model, Label spins, Task& task) const {
    const Partition found =
        solve_in_random_order(task, sampled_.graph(), search_options(model, Effort::fast, spins))
            .partition;
    return pieces_of(Labels(found.begin(), found.end()));
  }

  std::vector<Pieces> trial_starts(Label spins) {
    return make_starts([&](Task& task) {
      Pieces start = search_start(options_.model, spins, task);
      use_every_spin(start, spins, task.random);
      return start;
    });
  }

  /// More spins must predict better by more than a standard error. The best of these trials then
  /// replaces the search if it shows structure and predicts better by two.
  void choose_spins(const Partitions& own_starts, Label own_spins) {
    best_ = run_trial(own_starts, own_spins);
    std::optional<Evidence> rival;
    unsigned failures = 0;
    for (Label spins = 2;
         best_ && failures < failed_trials_allowed && spins < sampled_.nodes().size();
         spins += std::max<Label>(1, spins / 4)) {
      std::optional<Evidence> trial = run_trial(labels_of(trial_starts(spins)), spins);
      if (!trial) break;
      const bool better = !rival || advantage(trial->gains, rival->gains) > 1;
      failures = better ? 0 : failures + 1;
      if (better) rival = std::move(trial);
    }
    if (best_ && rival && shows_structure(rival->gains) &&
        advantage(rival->gains, best_->gains) > 2) {
      best_ = std::move(rival);
      best_->replaces_search = true;
    }
  }

  [[nodiscard]] unsigned trial_sweeps() const {
    return std::clamp(usual_sweeps(graph_, options_.budget.effort) / 2, fewest_trial_sweeps,
                      most_trial_sweeps);
  }

  std::optional<Evidence> run_trial(const Partitions& starts, Label spins) {
    const ChainPlan plan{.spins = spins, .sweeps = trial_sweeps(), .burn_in = trial_sweeps() / 2};
    std::optional<Evidence> trial = run_plan(starts, plan, plan.sweeps, share_of_trial);
    trials_cut_short_ = !trial;
    if (trial) {
      trials_.push_back({spins, trial->run.ensemble.temperature * sampled_.weight_unit(),
                         mean_gain(trial->gains), shows_structure(trial->gains)});
    }
    return trial;
  }

  void run_final(const Partitions& starts, Label spins, bool replaces_search) {
    ChainPlan plan = final_plan(graph_, options_);
    plan.spins = spins;
    if (is_limited() && !options_.sweeps) plan.most_sweeps = std::numeric_limits<unsigned>::max();
    // Shorter chains would say less than the trial does.
    std::optional<Evidence> last = run_plan(
        starts, plan, best_ ? std::min(plan.sweeps, trial_sweeps()) : 1, share_of_final_chains);
    if (!last) return;
    best_ = std::move(last);
    best_->replaces_search = replaces_search;
  }

  std::optional<Evidence> run_plan(const Partitions& starts, ChainPlan plan, unsigned least_sweeps,
                                   double share) {
    plan.first_progress = progress_;
    plan.last_progress = progress_ = std::lerp(progress_, 1.0, share);
    const double nodes = graph_.node_count();
    const double pairs = options_.pairs == PairChoice::all ? nodes * nodes / 2 : 0;
    plan.seconds_per_sample = seconds_per_entry * entries_of(sampled_.graph()) / thread_count() +
                              seconds_per_pair * pairs;
    const Random random = Random(~options_.run.seed).stream(run_.work());
    std::optional<ChainRun> run = run_chains(model_, fixed_, starts, plan, random, run_);
    if (!run || run->sweeps < least_sweeps) return std::nullopt;
    std::vector<float> gains = model_.predictive_gains(run->ensemble, run->samples());
    return Evidence{std::move(*run), std::move(gains)};
  }

  const Graph& graph_;
  const SampleOptions& options_;
  Run& run_;
  Partition partition_;  ///< Numbered by size.
  SampledGraph sampled_;
  PlantedModel model_;
  std::optional<Ensemble> fixed_;  ///< At the user's temperature.
  std::optional<Evidence> best_;
  std::vector<SpinTrial> trials_;
  bool trials_cut_short_ = false;
  double progress_ = share_of_search;
};

}  // namespace
}  // namespace spinodal::sampling

namespace spinodal {

Sampling sample(const Graph& graph, const SampleOptions& options) {
  sampling::check_options(graph, options);
  return with_run(options.budget, options.run,
                  [&](Run& run) { return sampling::Sampler(graph, options, run).sample(); });
}

}  // namespace spinodal
