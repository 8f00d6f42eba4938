#pragma once

#include <map>
#include <vector>

#include "bounds/bracket.hpp"
#include "bounds/reductions.hpp"
#include "bounds/steps.hpp"
#include "tasks/random.hpp"

namespace spinodal::bounds {

/// The methods that a proof may use. Each stands by itself, so tests can judge it alone.
struct Methods {
  bool flows = true;
  bool cuts = true;
  bool columns = true;
};

/// Bounds the energy from below. No method is best on every graph, so on each part of the reduced
/// problem they take turns until one of them closes it.
class Proof {
 public:
  Proof(const Hamiltonian& hamiltonian, Random random, Methods methods = {});

  /// A good partition of the graph lets the methods end sooner. Labels must be below the node
  /// count.
  void offer(std::span<const Label> partition);
  /// Works until about that many steps have been taken in all.
  void advance_to(double steps);

  /// Whether more steps would change nothing.
  [[nodiscard]] bool finished() const;
  /// Whether best_partition() is optimal: within the tolerance, and exactly.
  [[nodiscard]] bool closed() const;
  [[nodiscard]] bool exact() const;
  [[nodiscard]] Labels best_partition() const;
  /// Rises when best_partition() improves.
  [[nodiscard]] double best_value() const;
  [[nodiscard]] double energy_bound() const;
  [[nodiscard]] double trivial_energy_bound() const { return reduced_.trivial_energy_bound; }
  /// The most that the energy of a good partition is off.
  [[nodiscard]] double rounding() const { return reduced_.rounding; }

 private:
  struct Worker {
    Resumable method;
    double share = 0;  ///< Of the work.
    double taken = 0;
  };
  /// The workers of one part.
  struct Team {
    std::size_t part = 0;
    std::vector<Worker> workers{};
    double dense_pairs = 0;
  };

  void admit_parts();
  /// Returns the steps, and drops a worker that has ended.
  static double take_turn(Team& team);

  Reduced reduced_;
  Random random_;
  Methods methods_;
  std::vector<Bracket> brackets_;
  /// By the steps that each has taken for its size, so the first has the next turn.
  std::multimap<double, Team> teams_;
  std::size_t next_small_ = 0;  ///< The parts from here to next_large_ have no team yet.
  std::size_t next_large_ = 0;
  double dense_pairs_ = 0;
  double steps_ = 0;
};

}  // namespace spinodal::bounds
