#pragma once

#include <memory>
#include <optional>

#include "search/parameters.hpp"
#include "spinodal/solve.hpp"

namespace spinodal {

/// What every solver starts from: the system to minimise, and the parameters in its units.
class Problem {
 public:
  /// The Hamiltonian's graph must outlive it. The options' model is not read. Throws UsageError for
  /// a bad schedule, and for constraints that cannot hold.
  Problem(const Hamiltonian& hamiltonian, const SolveOptions& options,
          const SearchParameters& preset);
  /// With the options' model and effort.
  Problem(const Graph& graph, const SolveOptions& options)
      : Problem({graph, options.model, with_layers}, options,
                parameters_for(options.budget.effort)) {}

  /// The same problem with one spin for each block.
  [[nodiscard]] Problem contracted(const Pieces& blocks) const;

  /// Makes spins into an answer: within the limits, and with no community in pieces that would do
  /// as well apart. Blocks may be too large to meet the limits, and the energy is then infinite.
  [[nodiscard]] State settle(Labels spins, Task& task) const;
  /// The system, or at times the same under wider limits.
  [[nodiscard]] SpinSystem loosened_at_times(Random& random) const;

  /// From the labels of nodes. A spin takes that of its last node which has one. Throws UsageError,
  /// about `what`, for a wrong length.
  [[nodiscard]] Partition labels_of_spins(const Partition& labels, const char* what) const;

  SpinSystem system;  ///< One spin for each pinned label, and one for every other node.
  /// With the user's schedule, and with temperatures and gains in units of weight.
  SearchParameters parameters;
  double unit = 1;                             ///< The mean size of a link's weight.
  std::optional<Labels> initial;               ///< The user's start, which may break the limits.
  std::shared_ptr<const Labels> spin_of_node;  ///< Null while every node is a spin.

 private:
  void constrain(const Constraints& constraints);
};

}  // namespace spinodal
