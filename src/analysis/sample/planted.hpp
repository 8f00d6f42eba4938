// The planted partition: the null model's weights, multiplied by one rate inside communities and by
// another between them. Its posterior is the Boltzmann distribution at a temperature and a
// resolution that follow from the two rates (Newman 2016), so that is where chances are calibrated.
#pragma once

#include <span>
#include <vector>

#include "model/coupling.hpp"
#include "moves/boltzmann.hpp"

namespace spinodal::sampling {

/// Several partitions of one graph.
using Partitions = std::vector<std::span<const Label>>;

/// The distribution that weighs a state by exp(-H / T) and by a prior.
struct Ensemble {
  Hamiltonian hamiltonian;
  double temperature = 1;
  BoltzmannChain::Prior prior = BoltzmannChain::Prior::states;
  SpinSystem system{hamiltonian};
  /// Empty unless copies are tied. The copies of a node are then one spin of a chain.
  Labels spin_of_node =
      hamiltonian.ties_copies() ? blocks_of_nodes(*hamiltonian.graph().layers()).labels : Labels();

  /// The ensemble must outlive it, unchanged. Both take or give a label for each node.
  [[nodiscard]] BoltzmannChain chain_from(Labels labels, Label spin_count) const;
  [[nodiscard]] Labels labels_of(const BoltzmannChain& chain) const;
};

/// For the links of one sign. The rates average 1 over all pairs.
struct Rates {
  double inside = 1;
  double between = 1;
  double inner_weight = 0;
  double expected_share = 0;  ///< The share of the null model's weight that is inside.
  /// The variance of a pair's weight over its mean: 1 for a sparse graph without weights.
  double dispersion = 1;
};

class PlantedModel {
 public:
  /// The graph must outlive it. With layers the coupling is fitted too, unless it is 0 or infinite.
  PlantedModel(const Graph& graph, const Model& model);

  struct Fit {
    Model model;
    double temperature = 1;
  };

  /// What the rates that fit these partitions on average come to.
  [[nodiscard]] Fit fit(const Partitions& partitions) const;
  [[nodiscard]] Ensemble posterior(const Partitions& partitions) const;

  /// Holds a partition against noise. If the cells of a matrix depend on each other enough to
  /// explain it, later fits find no contrast between inside and between.
  void calibrate(std::span<const Label> partition);
  /// Whether that partition says more about the links than it takes to write down. A random graph
  /// has no such partition, however hard one searches.
  [[nodiscard]] bool compresses() const { return compresses_; }
  [[nodiscard]] bool is_dependent_noise() const { return is_dependent_noise_; }

  /// For each link, how much better than the null model the samples of the ensemble predict it once
  /// its own pull on them is taken out: leave-one-out cross-validation, in nats.
  [[nodiscard]] std::vector<float> predictive_gains(const Ensemble& ensemble,
                                                    const Partitions& samples) const;

 private:
  /// The positive or the negative links, and their null model.
  struct Sign {
    double sign;
    Hamiltonian null;
    double weight;          ///< Of its links, without the sign.
    double squares;         ///< Of their weights.
    double expected_alone;  ///< The null model's term with every node alone.
    double scale;           ///< Makes the null model expect `weight` over all pairs.
  };

  [[nodiscard]] static Rates fit_rates(const Sign& links, const Partitions& partitions);
  /// What it adds to the log-odds of a state that one coupled pair is together.
  [[nodiscard]] double fit_coupling(const Partitions& partitions) const;
  /// In nats: what the partition says about the links of all layers, less the cost of naming it.
  [[nodiscard]] double evidence_in_layers(std::span<const Label> partition) const;

  const Graph& graph_;
  NullModel null_;
  double coupling_;
  std::vector<Sign> signs_;
  bool is_dependent_noise_ = false;
  bool compresses_ = false;
};

/// For each node, how many of its links carry the evidence of one independent link. It is 1 on a
/// planted graph. On real ones some nodes lean outwards with all their links, and a hub's hundred
/// links say little more than its first ten.
std::vector<double> design_effects(const Adjacency& links, const Partitions& partitions);

}  // namespace spinodal::sampling
