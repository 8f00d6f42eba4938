// The description length of a planted partition (Zhang and Peixoto, "Statistical inference of
// assortative community structures", 2020). A message first gives the partition, a rate for the
// links inside each community and one for those between. It then names the ends of every link,
// which takes fewer bits wherever the rate times the null model's weight is high.
#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

#include "graph/labels.hpp"
#include "model/hamiltonian.hpp"

namespace spinodal {

/// In bits.
struct Description {
  double cost = 0;  ///< Of the partition and its rates, beyond that of one community.
  double gain = 0;  ///< What they save on the links, where those that close triangles do not count.
  double full_gain = 0;  ///< The same where every link counts, as it would in a random graph.

  /// Decides between partitions.
  [[nodiscard]] double saving() const { return gain - cost; }
  /// Decides between a partition and chance. A random graph has no partition for which it is
  /// above 0, however hard one searches. See Describer::dependence.
  [[nodiscard]] double evidence(double dependence) const { return full_gain / dependence - cost; }
};

/// Sums over the links, of their weights and of what a model expects of them.
struct Residuals {
  double squares = 0;
  double products = 0;
  double expected_squares = 0;

  /// The squared residuals of all pairs, from the links alone. The first estimate is exact for a
  /// full matrix and the second for independent links; neither may exceed that of a sparse graph.
  /// The lower bound keeps the evidence finite where the model fits every weight.
  [[nodiscard]] double sum() const {
    constexpr double least_share = 1e-3;
    return std::clamp(squares - std::min(2 * products - expected_squares, products),
                      least_share * squares, squares);
  }
};

/// What a weight stands for.
enum class Weights {
  measurements,  ///< In any unit. The graph itself must tell how much evidence they carry.
  counts,        ///< Of independent observations. Loops add to the null model's masses.
};

class Describer {
 public:
  /// The graph must outlive it.
  Describer(const Graph& graph, NullModel null, Weights weights = Weights::measurements);

  /// Labels must be below the node count.
  [[nodiscard]] Description describe(std::span<const Label> labels) const;
  [[nodiscard]] double length(const Description& description) const {
    return plain_length_ - description.saving();
  }
  /// So many cells of a matrix, such as one of correlations, are worth one independent cell as
  /// evidence for this partition. It is 1 for a graph that is sparse or unweighted.
  [[nodiscard]] double dependence(std::span<const Label> labels) const;
  /// The bits that each piece would save if it alone became a community. It must lie within one.
  [[nodiscard]] std::vector<double> savings_apart(std::span<const Label> labels,
                                                  const Pieces& pieces) const;

  /// Calls visit(from, to, count) for each positive edge, with the observations that it is worth.
  template <class Visit>
  void for_each_count(Visit&& visit) const {
    if (signs_.empty() || signs_.front().sign < 0) return;
    const SignedEdges& part = signs_.front();
    part.graph->for_each_edge([&](NodeId from, NodeId to, double weight) {
      visit(from, to, weight / part.unit / part.design_effect);
    });
  }

 private:
  /// The weight on the pairs that share one rate.
  struct RateWeights {
    double observed;
    double expected;
    double reach;  ///< That of all the links of their nodes.
  };

  /// The edges of one sign, with positive weights. Each sign has rates of its own.
  struct SignedEdges {
    double sign;
    std::shared_ptr<const Graph> graph;
    Hamiltonian null;
    double weight = 0;         ///< Of its links.
    double scale = 0;          ///< Makes the null model expect that much between distinct nodes.
    double unit = 1;           ///< The weight of one observation.
    double design_effect = 1;  ///< So many observations are worth one independent one.

    /// Inside each community, and last between them.
    [[nodiscard]] std::vector<RateWeights> rate_weights(std::span<const Label> labels,
                                                        Label count) const;
    [[nodiscard]] Description describe(std::span<const Label> labels, Label count) const;
    [[nodiscard]] double expected_at(NodeId node, NodeId other) const;
    /// Observed over expected weight, in the order of rate_weights().
    [[nodiscard]] std::vector<double> rates(std::span<const Label> labels) const;
    /// `parents` has the community of each piece.
    void add_savings_apart(std::span<const Label> labels, const Pieces& pieces,
                           std::span<const Label> parents, std::span<double> savings) const;
    [[nodiscard]] Description describe_rate(const RateWeights& weights) const;
  };

  void add_sign(double sign, std::shared_ptr<const Graph> graph, NullModel null, Weights weights);
  /// The size of each community. Nodes without links need no community, and do not count.
  [[nodiscard]] std::vector<NodeId> linked_sizes(std::span<const Label> labels, Label count) const;

  bool is_signed_;  ///< Whether each sign is described apart.
  std::vector<SignedEdges> signs_;
  std::vector<NodeId> matrix_rows_;  ///< Empty unless most pairs have a measurement.
  double plain_length_ = 0;          ///< With one community.
};

}  // namespace spinodal
