// Guimerà and Amaral (2005) place each node by how well it is linked inside its community, and by
// how evenly its links spread over the communities. The conventions for nodes without links, and
// for negative weights, are those of the Brain Connectivity Toolbox (Rubinov and Sporns 2010).
#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "graph/link_prefetcher.hpp"
#include "graph/row_tasks.hpp"
#include "scores/checked_labels.hpp"
#include "spinodal/explain.hpp"
#include "tasks/parallel.hpp"

namespace spinodal {
namespace {

/// Sums of the same weights in another order differ by less than this share.
constexpr double role_rounding = 1e-12;
constexpr double least_hub_z = 2.5;
constexpr NodeId rows_ahead = 2;

struct RoleRegion {
  std::string_view name;
  bool is_hub;
  double most_participation;
};

/// In the order of Role.
constexpr auto role_regions = std::to_array<RoleRegion>({
    {"ultra-peripheral", false, 0.05},
    {"peripheral", false, 0.62},
    {"connector", false, 0.80},
    {"kinless", false, 1},
    {"provincial hub", true, 0.30},
    {"connector hub", true, 0.75},
    {"kinless hub", true, 1},
});

Role role_of(const NodeRole& node) {
  const bool is_hub = node.within_z >= least_hub_z - role_rounding;
  const auto holds_node = [&](const RoleRegion& region) {
    return region.is_hub == is_hub &&
           node.participation <= region.most_participation + role_rounding;
  };
  return static_cast<Role>(std::ranges::find_if(role_regions, holds_node) - role_regions.begin());
}

/// How one node's links of one sign spread over the communities.
class LinkSpread {
 public:
  explicit LinkSpread(Label label_count) : weights_(label_count) {}

  void gather(const Adjacency& links, const Partition& partition, NodeId node, double sign) {
    for (const Label label : reached_) weights_[label] = 0;
    reached_.clear();
    strength_ = 0;
    links.for_each_link(node, [&](NodeId other, double signed_weight) {
      const double weight = sign * signed_weight;
      if (weight <= 0) return;
      if (weights_[partition[other]] == 0) reached_.push_back(partition[other]);
      weights_[partition[other]] += weight;
      strength_ += weight;
    });
  }

  [[nodiscard]] double strength() const { return strength_; }
  [[nodiscard]] double weight_to(Label label) const { return weights_[label]; }
  [[nodiscard]] double participation() const {
    if (reached_.empty()) return 0;
    double squares = 0;
    for (const Label label : reached_) {
      const double share = weights_[label] / strength_;
      squares += share * share;
    }
    return std::max(0.0, 1 - squares);
  }

 private:
  std::vector<double> weights_;
  std::vector<Label> reached_;
  double strength_ = 0;
};

/// The positive weight that each node has inside its community.
std::vector<double> inside_strengths(const Adjacency& links, const Partition& partition) {
  std::vector<double> inside(partition.size());
  parallel_ranges(links.node_count(), rows_per_task(links), [&](NodeId begin, NodeId end) {
    for (NodeId node = begin; node < end; ++node) {
      double sum = 0;
      links.for_each_link(node, [&](NodeId other, double weight) {
        sum += std::max(weight, 0.0) * static_cast<double>(partition[other] == partition[node]);
      });
      inside[node] = sum;
    }
  });
  return inside;
}

void set_within_z(std::span<const NodeId> members, std::span<const double> inside,
                  std::span<NodeRole> roles) {
  // In units of the largest, so that squares neither overflow nor vanish.
  double unit = 0;
  for (const NodeId node : members) unit = std::max(unit, inside[node]);
  if (unit == 0) return;
  const auto mean_of = [&](auto term) {
    double sum = 0;
    for (const NodeId node : members) sum += term(inside[node] / unit);
    return sum / static_cast<double>(members.size());
  };
  const double mean = mean_of(std::identity());
  const double deviation =
      std::sqrt(mean_of([&](double value) { return (value - mean) * (value - mean); }));
  if (deviation < role_rounding) return;
  for (const NodeId node : members) roles[node].within_z = (inside[node] / unit - mean) / deviation;
}

}  // namespace

std::string_view role_name(Role role) {
  return role_regions.at(static_cast<std::size_t>(role)).name;
}

std::vector<NodeRole> node_roles(const Graph& graph, const Partition& partition) {
  const Label count = checked_label_bound(partition, graph.node_count());
  const Adjacency& links = graph.links();
  std::vector<NodeRole> roles(partition.size());
  std::vector<double> inside(partition.size());
  PerThread<LinkSpread> spreads;
  parallel_ranges(links.node_count(), rows_per_task(links), [&](NodeId begin, NodeId end) {
    LinkSpread& spread = spreads.local(count);
    LinkPrefetcher ahead(links);
    for (NodeId node = begin; node < end; ++node) {
      ahead.fetch(std::min(node + rows_ahead, end - 1),
                  [&](NodeId other) { return &partition[other]; });
      NodeRole& role = roles[node];
      spread.gather(links, partition, node, 1);
      inside[node] = spread.weight_to(partition[node]);
      role.strength = spread.strength();
      role.participation = spread.participation();
      if (role.strength > 0) role.inside_share = inside[node] / role.strength;
      if (!graph.is_signed()) continue;
      spread.gather(links, partition, node, -1);
      role.negative_participation = spread.participation();
    }
  });
  const Members members(partition, count);
  for (Label label = 0; label < count; ++label) set_within_z(members.of(label), inside, roles);
  for (NodeRole& node : roles) node.role = role_of(node);
  return roles;
}

std::vector<std::vector<NodeId>> best_linked(const Graph& graph, const Partition& partition,
                                             std::size_t count) {
  const Members members(partition, checked_label_bound(partition, graph.node_count()));
  const std::vector<double> inside = inside_strengths(graph.links(), partition);
  const auto rank = [&](NodeId node) { return std::pair(-inside[node], node); };
  std::vector<std::vector<NodeId>> best(members.label_count());
  for (Label label = 0; label < best.size(); ++label) {
    best[label].resize(std::min(count, members.of(label).size()));
    std::ranges::partial_sort_copy(members.of(label), best[label], {}, rank, rank);
  }
  return best;
}

}  // namespace spinodal
