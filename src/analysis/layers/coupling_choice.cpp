// The coupling is chosen by cross-validation. Some pairs of nodes are hidden, communities are found
// without their edges, and the coupling wins whose communities give those edges the most
// modularity. Too weak a coupling fits the noise of each layer, and too strong a one misses change.
#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <ranges>

#include "search/search.hpp"
#include "spinodal/errors.hpp"
#include "spinodal/layers.hpp"

namespace spinodal {
namespace {

constexpr std::size_t fold_count = 8;
/// Folds are used until they have hidden this many edges.
constexpr double hidden_edges_wanted = 20'000;
/// Each search is a first pass and two generations, with short anneals. More hardly changes which
/// coupling wins.
constexpr Budget trial_budget{.work = 5};
constexpr unsigned trial_slow_sweeps = 32;
/// The couplings that are tried are the mean weight times 2 to the power of half a step.
constexpr std::array first_steps{-4, -2, 0, 2, 4};
constexpr int furthest_step = 16;

/// The edges of one fold, or of all the others. A pair is hidden in every layer at once, since a
/// lasting tie would otherwise give itself away.
Graph edges_of_fold(const Graph& graph, const Random& folds, std::size_t fold, bool hidden) {
  const Layers& layers = *graph.layers();
  EdgeList edges{graph.node_count(), graph.kind()};
  graph.for_each_edge([&](NodeId from, NodeId to, double weight) {
    const auto [low, high] = std::minmax({layers.node_of(from), layers.node_of(to)});
    if ((folds.stream(low).stream(high).below(fold_count) == fold) == hidden)
      edges.add(from, to, weight);
  });
  for (NodeId copy = 0; graph.kind() == GraphKind::bipartite && copy < edges.node_count; ++copy) {
    edges.sides.push_back(static_cast<std::uint8_t>(graph.side(copy)));
  }
  return {Graph(std::move(edges)), layers};
}

/// A resolution that is a density must shrink with the share of the edges.
Model model_for_share(Model model, double share, double coupling) {
  if (!entry_of(model.null).matches_weight) model.resolution *= share;
  model.coupling = coupling;
  return model;
}

class CouplingTrials {
 public:
  CouplingTrials(const Graph& graph, const SolveOptions& options, Run& run)
      : model_(options.model), run_(run) {
    const Adjacency& links = graph.links();
    unit_ = 2 * absolute_weight(links) / static_cast<double>(links.entry_count());
    const double wanted =
        hidden_edges_wanted * fold_count / static_cast<double>(graph.edge_count());
    const Random folds(options.run.seed);
    for (std::size_t fold = 0; fold < fold_count && static_cast<double>(fold) < wanted; ++fold) {
      folds_.push_back(
          {edges_of_fold(graph, folds, fold, false), edges_of_fold(graph, folds, fold, true)});
    }
    run.set_task_size(links.entry_count());
  }

  [[nodiscard]] double coupling(int step) const { return unit_ * std::exp2(step / 2.0); }
  [[nodiscard]] bool tried(int step) const { return energies_.contains(step); }

  /// Returns false if the run was interrupted.
  bool try_step(int step) {
    std::vector<double> energies(folds_.size());
    const auto work = [&](std::size_t fold, Task& task) {
      energies[fold] = hidden_energy(folds_[fold], coupling(step), task);
    };
    if (run_.batch(folds_.size(), work) < folds_.size()) return false;
    energies_[step] = std::ranges::fold_left(energies, 0.0, std::plus());
    return true;
  }

  /// Among equals, the nearest to the mean weight.
  [[nodiscard]] int best_step() const {
    if (energies_.empty()) return 0;
    return std::ranges::min_element(
               energies_, {},
               [](const auto& trial) { return std::pair(trial.second, std::abs(trial.first)); })
        ->first;
  }

 private:
  struct Fold {
    Graph shown;
    Graph hidden;
  };

  double hidden_energy(const Fold& fold, double coupling, Task& task) const {
    constexpr double share = 1.0 / fold_count;
    const Hamiltonian shown(fold.shown, model_for_share(model_, 1 - share, coupling), with_layers);
    Run search(trial_budget, task.random(), task);
    const Solution found =
        solve(Problem(shown, {}, {.slow_sweeps = trial_slow_sweeps}), {}, search);
    task.deadline.abandon_if_passed();
    return Hamiltonian(fold.hidden, model_for_share(model_, share, 0), with_layers)
        .energy(found.partition);
  }

  Model model_;
  Run& run_;
  double unit_ = 1;
  std::vector<Fold> folds_;
  std::map<int, double> energies_;  ///< Of the hidden edges, by step.
};

double best_coupling(const Graph& graph, const SolveOptions& options, Run& run) {
  CouplingTrials trials(graph, options, run);
  bool open = std::ranges::all_of(first_steps, [&](int step) { return trials.try_step(step); });
  for (const int stride : {2, 1}) {
    for (int from = furthest_step + 1; open && from != trials.best_step();) {
      from = trials.best_step();
      for (const int step : {from - stride, from + stride}) {
        if (open && std::abs(step) <= furthest_step && !trials.tried(step))
          open = trials.try_step(step);
      }
    }
  }
  return trials.coupling(trials.best_step());
}

}  // namespace

double choose_coupling(const Graph& graph, const SolveOptions& options) {
  if (graph.layers() == nullptr) throw UsageError("only a graph with layers has a coupling");
  if (graph.links().entry_count() == 0) return Model{}.coupling;
  return with_run({}, options.run, [&](Run& run) { return best_coupling(graph, options, run); });
}

}  // namespace spinodal
