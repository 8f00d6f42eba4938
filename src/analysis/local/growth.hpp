#pragma once

#include <array>
#include <cstdint>
#include <queue>
#include <span>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "model/hamiltonian.hpp"
#include "spinodal/local.hpp"
#include "tasks/deadline.hpp"

namespace spinodal {

using MassSum = std::array<double, Coupling::max_width>;

inline void add_node_mass(MassSum& sum, const Hamiltonian& hamiltonian, NodeId node, double times) {
  for (std::size_t row = 0; row < hamiltonian.coupling().width; ++row) {
    sum[row] += times * hamiltonian.mass(node)[row];
  }
}

/// One community among singletons. Every step lowers that partition's energy. Nothing here is as
/// long as the graph: only members and their neighbours have a record.
class LocalGrowth {
 public:
  /// Grows the community of the seeds, which must be distinct.
  LocalGrowth(const Hamiltonian& hamiltonian, std::span<const NodeId> seeds,
              const LocalOptions& options);

  /// In rising order.
  [[nodiscard]] std::vector<NodeId> members() const;
  [[nodiscard]] bool contains(NodeId node) const;
  [[nodiscard]] std::size_t visited() const { return visitors_.size(); }

 private:
  struct Visitor {
    NodeId node;
    double linked = 0;        ///< The weight to members.
    NodeId friends = 0;       ///< Members to which it has a positive link.
    std::uint32_t stamp = 0;  ///< Of its one live entry in the queue.
    bool inside = false;
    bool fixed = false;  ///< A seed, or a node that was cut off from the seeds.
  };

  struct Step {
    double gain;
    NodeId node;
    NodeId place;
    std::uint32_t stamp;

    bool operator<(const Step& other) const {
      return std::tie(gain, other.node) < std::tie(other.gain, node);
    }
  };

  NodeId place_of(NodeId node);
  [[nodiscard]] double gain(const Visitor& visitor) const;
  void offer(NodeId place);
  void cross(NodeId place);
  bool take_steps();
  bool expel_cut_off(std::span<const NodeId> seeds);

  const Hamiltonian& hamiltonian_;
  std::size_t max_size_;
  Deadline deadline_;
  std::size_t requeues_left_;
  std::unordered_map<NodeId, NodeId> places_;
  std::vector<Visitor> visitors_;
  std::priority_queue<Step> steps_;
  MassSum mass_{};
  std::size_t size_ = 0;
};

}  // namespace spinodal
