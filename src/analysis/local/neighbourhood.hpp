#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "model/hamiltonian.hpp"

namespace spinodal {

using MassSum = std::vector<double>;

inline void add_node_mass(MassSum& sum, const Hamiltonian& hamiltonian, NodeId node, double times) {
  for (std::size_t row = 0; row < hamiltonian.form().width(); ++row) {
    sum[row] += times * hamiltonian.mass(node)[row];
  }
}

/// One community among singletons. Nothing here is as long as the graph: only members and their
/// neighbours have a record, and its index is called the node's place.
class Neighbourhood {
 public:
  struct Record {
    NodeId node;
    double linked = 0;   ///< The weight to members.
    NodeId friends = 0;  ///< Members to which it has a positive link.
    bool inside = false;
    bool fixed = false;  ///< A seed, or a node that was cut off from the seeds.
  };

  /// The community starts as the seeds, which must be distinct, in the first places.
  Neighbourhood(const Hamiltonian& hamiltonian, std::span<const NodeId> seeds);

  [[nodiscard]] const Graph& graph() const { return hamiltonian_->graph(); }
  [[nodiscard]] NodeId place_count() const { return static_cast<NodeId>(records_.size()); }
  [[nodiscard]] const Record& operator[](NodeId place) const { return records_[place]; }
  [[nodiscard]] std::size_t size() const { return size_; }
  /// In rising order.
  [[nodiscard]] std::vector<NodeId> members() const;

  /// Whether it may join or leave.
  [[nodiscard]] bool is_free(NodeId place) const {
    const Record& record = records_[place];
    return !record.fixed && (record.inside || record.friends > 0);
  }
  /// What the energy falls by when the node joins the other members.
  [[nodiscard]] double affinity(NodeId place) const;
  /// The weight that the null model expects of the node with itself.
  [[nodiscard]] double expected_alone(NodeId place) const;

  /// Lets the node join, or makes it leave. Returns the places of its neighbours, which are valid
  /// until the next call.
  std::span<const NodeId> flip(NodeId place);

  /// Members can hold each other in after their path of positive links to a seed has left. Returns
  /// the places of those.
  [[nodiscard]] std::vector<NodeId> cut_off() const;
  void fix(NodeId place) { records_[place].fixed = true; }

 private:
  NodeId place_of(NodeId node);

  const Hamiltonian* hamiltonian_;
  NodeId seed_count_;
  std::unordered_map<NodeId, NodeId> places_;
  std::vector<Record> records_;
  std::vector<NodeId> touched_;
  MassSum mass_;
  std::size_t size_ = 0;
};

}  // namespace spinodal
