// A part of the problem, as clique partitioning: each pair of nodes has a weight, and a partition's
// value is the weight of the pairs inside its communities. The higher the value, the lower H.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "graph/labels.hpp"
#include "model/null_form.hpp"

namespace spinodal::bounds {

/// Up to this size, a part may have a number for every pair of nodes.
inline constexpr NodeId most_dense_nodes = 1500;

/// A symmetric table with a number for each pair of nodes.
class PairTable {
 public:
  explicit PairTable(NodeId size = 0) : size_(size), cells_(std::size_t{size} * size) {}

  [[nodiscard]] NodeId size() const { return size_; }
  [[nodiscard]] double operator[](NodeId first, NodeId second) const { return row(first)[second]; }
  [[nodiscard]] std::span<const double> row(NodeId node) const {
    return {cells_.data() + std::size_t{node} * size_, size_};
  }
  void set(NodeId first, NodeId second, double value) {
    cells_[std::size_t{first} * size_ + second] = value;
    cells_[std::size_t{second} * size_ + first] = value;
  }
  /// The sum of each row's positive numbers.
  [[nodiscard]] std::vector<double> positive_sums() const;

 private:
  NodeId size_;
  std::vector<double> cells_;
};

/// A pair weighs its link less what the null model expects. No factor of the form is negative, so
/// only linked pairs attract.
struct Part {
  Adjacency links;
  Buffer<double> masses;
  NullForm form;

  [[nodiscard]] NodeId size() const { return links.node_count(); }
  [[nodiscard]] const double* mass(NodeId node) const { return &masses[node * form.width()]; }
  [[nodiscard]] double expected(NodeId first, NodeId second) const {
    return form.expected(mass(first), mass(second));
  }

  /// Calls visit(first, second, weight) once for each pair of positive weight.
  template <class Visit>
  void for_each_attraction(Visit&& visit) const {
    for (NodeId node = 0; node < size(); ++node) {
      links.for_each_link(node, [&](NodeId other, double link) {
        if (other < node) return;
        const double weight = form.gain(link, mass(node), mass(other));
        if (weight > 0) visit(node, other, weight);
      });
    }
  }

  /// Labels must be below the size.
  [[nodiscard]] double value(std::span<const Label> labels) const;
  /// The weight of all pairs that attract, which no value exceeds.
  [[nodiscard]] double trivial_bound() const;
  [[nodiscard]] PairTable weights() const;
  /// With a node for each block. Its values lack value(blocks.labels).
  [[nodiscard]] Part contracted(const Pieces& blocks) const;
};

}  // namespace spinodal::bounds
