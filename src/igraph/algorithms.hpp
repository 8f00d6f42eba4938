// The calls into igraph's community detection. They can abort or never return, and are not
// thread-safe: make them in a ChildProcess.
#pragma once

#include <cstddef>

#include "igraph/objects.hpp"
#include "model/hamiltonian.hpp"
#include "spinodal/model.hpp"

namespace spinodal::igraph {

/// A graph and model in igraph's types. Weights are scaled to a mean size of 1, because spinglass
/// stops at an absolute temperature and Leiden's randomness is absolute too.
class Problem {
 public:
  /// The arguments must outlive it.
  Problem(const Hamiltonian& hamiltonian, const Model& model, const Constraints& constraints);

  /// Chooses how many spins spinglass may use, and returns that.
  std::size_t choose_spins();

  Partition spinglass();
  Partition converged_leiden();
  Partition two_leiden_iterations();
  Partition louvain();
  Partition infomap();
  Partition walktrap();
  Partition fastgreedy();
  Partition label_propagation();
  Partition leading_eigenvector();
  Partition optimal();

 private:
  [[nodiscard]] const igraph_vector_t* weights() const;
  Partition leiden(std::size_t max_iterations);
  /// The partition that a call, which returned `code`, left in membership_.
  Partition outcome(igraph_error_t code);

  const Hamiltonian& hamiltonian_;
  const Model& model_;
  const Constraints& constraints_;
  NodeId nodes_;
  double mean_weight_;
  bool weighted_ = false;
  std::size_t spins_ = 0;
  OwnedGraph graph_;
  OwnedReals weights_;
  OwnedIntegers membership_;
};

}  // namespace spinodal::igraph
