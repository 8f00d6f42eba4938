// A spin glass has countless good states that share little, so an overlay of them finds nothing to
// contract. What gains there is the number of sweeps, and on a dense system the vector kernel of
// moves/dense makes a hundred for the price of one. All three solvers then search with it.
#pragma once

#include <cmath>
#include <functional>
#include <vector>

#include "moves/dense/fields.hpp"
#include "search/search.hpp"

namespace spinodal {

/// Whether the problem is one for the dense kernel.
bool is_dense(const Problem& problem);

/// Its states have the energies of the rounded couplings. Temperatures are multiples of
/// `temperature_unit`, which follows their `field_spread`. The first pass must have run.
class DenseSearch {
 public:
  explicit DenseSearch(Search& whole);

  [[nodiscard]] State evaluate(Labels spins) const;
  /// That many sweeps at one temperature.
  [[nodiscard]] State hold(std::span<const Label> spins, double temperature, unsigned sweeps,
                           Task& task) const;
  /// Cools from that temperature, and returns the lowest state on the way.
  [[nodiscard]] State anneal(std::span<const Label> spins, double start, unsigned sweeps,
                             Task& task) const;
  /// The same from random spins, above the temperature at which a glass freezes.
  [[nodiscard]] State restart(unsigned sweeps, Task& task) const;

  /// Runs tasks of that many sweeps each, and returns their states, or none if the budget ran out.
  /// The best of them is merged with the search's best, if it is the lowest so far and now and
  /// then besides. That moves blocks, and gives the exact energy.
  std::vector<State> generation(std::size_t count, unsigned sweeps, const Search::MakeState& make);
  /// Whether the budget allows another generation.
  [[nodiscard]] bool continues();

  /// The length of an anneal, which grows with the system.
  [[nodiscard]] unsigned anneal_sweeps() const;
  [[nodiscard]] double temperature_unit() const {
    return couplings_.field_spread() / std::sqrt(fineness_);
  }

  Search& search;
  const DenseParameters& parameters;

 private:
  [[nodiscard]] double energy_of(const Fields& fields) const;
  [[nodiscard]] State state_of(const Fields& fields) const {
    return {fields.spins(), energy_of(fields)};
  }
  void merge_with_best(State& state);

  Couplings couplings_;
  double fineness_;  ///< How many times more communities it has than a glass, and at least 1.
  double energy_of_singletons_;
  double lowest_energy_ = State().energy;
  double sweeps_made_ = 0;
  double next_merge_ = 0;  ///< In sweeps.
};

/// Gives the communities of `spins` the labels of those in `model` with which they share most
/// spins, largest overlap first. The rest get the lowest labels that are left.
Labels aligned(Labels spins, std::span<const Label> model);

/// What the solvers do on a dense problem, after the first pass.
Solution anneal_densely(Search& search);
Solution temper_densely(Search& search, const TemperingOptions& options);

/// Has the learner learn from the states, given the draw that each stands for, and records the
/// round.
using LearnRound = std::function<void(EliteLearner&, std::span<const State>,
                                      const std::function<Draw(std::size_t)>&)>;
/// Learns one distribution, until it converges or the budget ends.
void learn_labels(DenseSearch& dense, std::size_t samples, const LearningRule& rule,
                  const LearnRound& learn);

}  // namespace spinodal
