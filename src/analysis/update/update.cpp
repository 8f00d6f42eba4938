// A short search from the old partition proposes a new one. Most of its changes gain next to
// nothing, so they are then weighed against a price for each node that leaves its label. That is
// the Hamiltonian of two slices with the first one pinned: each old community becomes a pinned spin
// without mass, its anchor, and each of its nodes is coupled to it.
#include "spinodal/update.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <ranges>

#include "model/community_totals.hpp"
#include "multilevel/cycle.hpp"
#include "multilevel/overlay.hpp"
#include "multilevel/reduction.hpp"
#include "search/operators.hpp"
#include "search/search.hpp"
#include "spinodal/errors.hpp"

namespace spinodal {
namespace {

/// The length of the search, over that of a fresh one.
constexpr double update_length = 0.05;
/// At first, moving every node would have to gain this share of the link weight.
constexpr double first_price = 0.1;
/// The price halves while the result is further than this share of it from the proposal's energy.
/// Otherwise many updates in a row would fall ever further behind.
constexpr double most_lag = 0.0015;
/// At lower prices the labels of a graph with weak structure churn, for little gain.
constexpr int most_halvings = 2;
/// No node's price is above this share of its links, so that one whose links all leave follows.
constexpr double highest_price_share = 0.5;
/// The gain of a split falls with the square of a community's share of the graph, so a price by the
/// node would hold small ones together. A part pays none if it has at least this share of the size
/// of the largest, and its links to the rest weigh under half of what is expected.
constexpr double least_split_share = 0.25;

std::vector<double> highest_prices(const SpinSystem& system) {
  std::vector<double> prices(system.size());
  for (NodeId spin = 0; spin < system.size(); ++spin) {
    double strength = 0;
    system.for_each_link(spin, [&](NodeId, double weight) { strength += std::abs(weight); });
    prices[spin] =
        strength > 0 ? highest_price_share * strength : std::numeric_limits<double>::max();
  }
  return prices;
}

/// The pieces on which the old partition and the proposal agree, which move as wholes.
class AnchoredPieces {
 public:
  /// In `old` each new spin is alone, and `labels` has no_label for it.
  AnchoredPieces(const SpinSystem& system, const Labels& old, const Partition& labels,
                 const Labels& proposal)
      : reduction_(system, Overlay(system).add(old).add(proposal).pieces()),
        old_(reduction_.project(old)),
        proposal_(reduction_.project(proposal)),
        labels_(reduction_.project_values(labels)),
        highest_prices_(highest_prices(system)),
        sizes_(count()),
        cores_(label_bound(old_), no_node) {
    for (const Label piece : reduction_.blocks.labels) ++sizes_[piece];
    for (NodeId piece = 0; piece < count(); ++piece) {
      NodeId& core = cores_[old_[piece]];
      if (core == no_node || sizes_[piece] > sizes_[core]) core = piece;
    }
    is_free_ = free_pieces();
    std::erase_if(cores_, [&](NodeId core) { return labels_[core] == no_label; });
    std::ranges::stable_sort(cores_, std::greater(), [&](NodeId core) { return sizes_[core]; });
  }

  /// Spins for the pieces and then the anchors, at that price for each spin that leaves its label.
  [[nodiscard]] Labels settle(double price, Task& task) const {
    const SpinSystem system = anchored_system(price);
    const auto settled = [&](const Labels& spins) {
      return system.evaluate(cycle(system, with_anchors(spins), quench, task));
    };
    const State kept = settled(old_);
    return merge(system, kept, settled(proposal_), quench, task).spins;
  }

  /// H without the prices.
  [[nodiscard]] double energy(const Labels& settled) const {
    Labels spins(settled.begin(), settled.begin() + count());
    compact_labels(spins, settled.size());
    return reduction_.coarse.evaluate(std::move(spins)).energy;
  }

  /// For each spin of the system. New communities are numbered from `first_new`, largest first.
  [[nodiscard]] Partition labels(const Labels& settled, Label first_new) const {
    Partition labels(settled.size(), no_label);
    for (const auto [spin, core] : std::views::zip(settled | std::views::drop(count()), cores_)) {
      labels[spin] = labels_[core];
    }
    Partition result = reduction_.expand(Partition(std::from_range, settled));
    const Partition ranks = number_by_size(result);
    std::vector<Label> by_size(label_bound(ranks));
    for (const auto [rank, spin] : std::views::zip(ranks, result)) by_size[rank] = spin;
    for (const Label spin : by_size) {
      if (labels[spin] == no_label) labels[spin] = first_new++;
    }
    for (Label& label : result) label = labels[label];
    return result;
  }

 private:
  [[nodiscard]] NodeId count() const { return reduction_.blocks.count; }

  /// New spins, and parts that have split off.
  [[nodiscard]] std::vector<bool> free_pieces() const {
    const SpinSystem& system = reduction_.coarse;
    CommunityTotals totals(system, old_, cores_.size());
    std::vector<bool> is_free(count());
    for (NodeId piece = 0; piece < count(); ++piece) {
      const Label own = old_[piece];
      is_free[piece] = labels_[piece] == no_label;
      if (piece == cores_[own] || sizes_[piece] < least_split_share * sizes_[cores_[own]]) continue;
      double link = 0;
      system.for_each_link(
          piece, [&](NodeId other, double weight) { link += old_[other] == own ? weight : 0; });
      const double staying = totals.gain_of_staying(totals.charges_of(piece), piece, own, link);
      is_free[piece] = staying < -std::abs(link);
    }
    return is_free;
  }

  [[nodiscard]] SpinSystem anchored_system(double price) const {
    std::vector<double> prices(count());
    for (const auto [piece, highest] : std::views::zip(reduction_.blocks.labels, highest_prices_)) {
      prices[piece] += std::min(price, highest);
    }
    Labels anchors(label_bound(old_));
    for (const auto [place, core] : std::views::enumerate(cores_)) {
      anchors[old_[core]] = count() + static_cast<NodeId>(place);
    }
    EdgeList couplings{count() + static_cast<NodeId>(cores_.size())};
    for (NodeId piece = 0; piece < count(); ++piece) {
      if (!is_free_[piece]) couplings.add(piece, anchors[old_[piece]], prices[piece]);
    }
    Buffer<Load> loads(count(), Load{.size = 1});
    loads.resize(couplings.node_count, Load{.size = 1, .pins = 1});
    return reduction_.coarse.with_massless_spins(Graph(std::move(couplings)).links())
        .with_loads(std::move(loads));
  }

  /// Each anchor starts with its largest piece, unless that of a larger one is there already.
  [[nodiscard]] Labels with_anchors(Labels spins) const {
    std::vector<bool> taken(count());
    for (const NodeId core : cores_) {
      const Label spin = spins[core];
      spins.push_back(taken[spin] ? static_cast<Label>(spins.size()) : spin);
      taken[spin] = true;
    }
    return spins;
  }

  Reduction<SpinSystem> reduction_;
  Labels old_;
  Labels proposal_;
  Partition labels_;                    ///< The user's.
  std::vector<double> highest_prices_;  ///< Of the spins of the whole system.
  std::vector<NodeId> sizes_;
  std::vector<NodeId> cores_;  ///< The largest piece of each old community; one for each anchor.
  std::vector<bool> is_free_;
};

Label first_free_label(const Partition& old) {
  Label first = 0;
  for (const Label label : old) first = label == no_label ? first : std::max(first, label + 1);
  if (first > no_label - old.size()) throw UsageError("the old labels leave no room for new ones");
  return first;
}

Solution update_within(const Graph& graph, const Partition& old, SolveOptions options, Run& run) {
  const Hamiltonian hamiltonian(graph, options.model, with_layers);
  SearchParameters parameters = parameters_for(options.budget.effort);
  parameters.length *= update_length;
  options.constraints.initial = old;
  const Problem problem(hamiltonian, options, parameters);
  Solution solution = solve(problem, options, run);
  if (!problem.initial) return solution;

  const Labels proposal(std::from_range, problem.labels_of_spins(solution.partition, "a result"));
  const AnchoredPieces pieces(problem.system, *problem.initial,
                              problem.labels_of_spins(old, "the old partition"), proposal);
  const double weight = hamiltonian.total_weight() > 0 ? hamiltonian.total_weight() : 1;
  const double highest_energy = solution.energy + most_lag * weight;
  Labels settled;
  // No budget may cut this short, since the labels come from it.
  Run({}, {.seed = options.run.seed}).batch(1, [&](std::size_t, Task& task) {
    for (int halvings = 0; halvings <= most_halvings; ++halvings) {
      settled =
          pieces.settle(std::ldexp(first_price * weight / problem.system.size(), -halvings), task);
      solution.energy = pieces.energy(settled);
      if (solution.energy <= highest_energy) break;
    }
  });
  solution.partition = pieces.labels(settled, first_free_label(old));
  if (problem.spin_of_node) {
    solution.partition = expand_to_nodes(*problem.spin_of_node, solution.partition);
  }
  solution.seconds = run.seconds();
  return solution;
}

}  // namespace

Solution update(const Graph& graph, const Partition& old, const SolveOptions& options) {
  if (old.size() != graph.node_count())
    throw UsageError("the old partition must have a label, or no_label, for each node");
  const auto& [spins, communities, min_size, max_size, pins, initial] = options.constraints;
  if (spins || communities || min_size || max_size || !pins.empty() || !initial.empty())
    throw UsageError("an update takes no constraints");
  return with_run(options.budget, options.run,
                  [&](Run& run) { return update_within(graph, old, options, run); });
}

}  // namespace spinodal
