// Take a pair that repels, and a path of attracting pairs between its ends. A partition either cuts
// the path or keeps the pair together, and loses weight both ways. So let each pair that repels
// send up to its weight as flow along such paths, whose capacities are their weights. Then
//
//   value <= trivial bound - flow sent + sum over attracting pairs of the load beyond capacity.
//
// This is the dual of the program with all triangle inequalities. Each attracting pair has a
// length, which grows while it is overloaded (Garg and Könemann 2007). In a pass, each node serves
// those within a distance of 1 along one tree of shortest paths. Only the loads are kept, and the
// mean of the passes is a flow too.
#include "bounds/flows.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <ranges>

#include "tasks/parallel.hpp"

namespace spinodal::bounds {
namespace {

/// Lengths are whole numbers, and this one stands for 1.
constexpr std::uint16_t unit_length = 1024;
constexpr float first_length = 0.3F;
constexpr float least_length = 0.5F / unit_length;
constexpr double first_learning_rate = 1.5;
/// The pass numbered k, from 0, has this weight over k + this in the mean.
constexpr double recency = 3;
constexpr std::size_t most_passes = 2000;
/// The trees between two updates of the lengths take about this many steps for each of them.
constexpr double batch_steps_per_length = 100;
constexpr double update_steps_per_length = 12;
constexpr int scale_bisections = 10;
constexpr std::size_t tree_lanes = 4;

struct FlowArc {
  NodeId head = 0;
  std::uint32_t pair = 0;
};

/// The pairs that attract.
struct FlowNetwork {
  explicit FlowNetwork(const Part& part) : offsets(part.size() + 2) {
    part.for_each_attraction([&](NodeId first, NodeId second, double) {
      ++offsets[first + 2];
      ++offsets[second + 2];
    });
    std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
    arcs.resize(offsets.back());
    part.for_each_attraction([&](NodeId first, NodeId second, double weight) {
      const auto pair = static_cast<std::uint32_t>(capacities.size());
      arcs[offsets[first + 1]++] = {second, pair};
      arcs[offsets[second + 1]++] = {first, pair};
      capacities.push_back(weight);
    });
  }

  [[nodiscard]] std::span<const FlowArc> arcs_from(NodeId node) const {
    return {arcs.data() + offsets[node], arcs.data() + offsets[node + 1]};
  }

  std::vector<std::size_t> offsets;
  std::vector<FlowArc> arcs;
  std::vector<double> capacities;
};

struct Flow {
  std::vector<double> loads;
  double sent = 0;
};

/// Grows one tree at a time, by Dial's algorithm, and adds up their flow.
class TreeRouter {
 public:
  TreeRouter(const Part& part, const FlowNetwork& network)
      : flow{std::vector<double>(network.capacities.size())},
        part_(part),
        network_(network),
        distances_(part.size(), unit_length),
        parents_(part.size()),
        demands_(part.size()),
        links_(part.size()),
        buckets_(unit_length) {}

  /// Each end of a pair sends half of its weight.
  void serve(NodeId source, std::span<const std::uint16_t> lengths) {
    grow_tree(source, lengths);
    part_.links.for_each_link(source, [&](NodeId other, double link) { links_[other] = link; });
    for (const NodeId node : reached_ | std::views::drop(1) | std::views::reverse) {
      const double own = std::max(part_.expected(source, node) - links_[node], 0.0) / 2;
      const double carried = own + std::exchange(demands_[node], 0.0);
      flow.loads[parents_[node].pair] += carried;
      demands_[parents_[node].head] += carried;
    }
    flow.sent += std::exchange(demands_[source], 0.0);
    for (const NodeId other : part_.links.neighbours(source)) links_[other] = 0;
    for (const NodeId node : reached_) distances_[node] = unit_length;
  }

  Flow flow;
  double steps = 0;

 private:
  static constexpr double steps_per_arc = 5;
  static constexpr double steps_per_node = 60;

  void grow_tree(NodeId source, std::span<const std::uint16_t> lengths) {
    reached_.clear();
    distances_[source] = 0;
    buckets_[0].push_back(source);
    std::size_t scanned = 0;
    for (unsigned distance = 0; distance < unit_length; ++distance) {
      for (std::vector<NodeId>& bucket = buckets_[distance]; !bucket.empty();) {
        const NodeId node = bucket.back();
        bucket.pop_back();
        if (distances_[node] != distance) continue;
        reached_.push_back(node);
        scanned += network_.arcs_from(node).size();
        for (const auto [head, pair] : network_.arcs_from(node)) {
          const unsigned through = distance + lengths[pair];
          if (through >= distances_[head]) continue;
          distances_[head] = static_cast<std::uint16_t>(through);
          parents_[head] = {node, pair};
          buckets_[through].push_back(head);
        }
      }
    }
    steps += unit_length + steps_per_arc * static_cast<double>(scanned) +
             steps_per_node * static_cast<double>(reached_.size());
  }

  const Part& part_;
  const FlowNetwork& network_;
  std::vector<std::uint16_t> distances_;
  std::vector<FlowArc> parents_;
  std::vector<double> demands_;  ///< Of the nodes below each node in the tree.
  std::vector<double> links_;    ///< Of the source.
  std::vector<std::vector<NodeId>> buckets_;
  std::vector<NodeId> reached_;
};

class CyclePacking {
 public:
  explicit CyclePacking(const Part& part)
      : part_(part),
        network_(part),
        lengths_(pair_count(), first_length),
        whole_lengths_(pair_count(), static_cast<std::uint16_t>(first_length * unit_length)),
        shares_(part.size()),
        routers_(tree_lanes, TreeRouter(part, network_)) {
    const double total = part.trivial_bound();
    part.for_each_attraction([&](NodeId first, NodeId second, double weight) {
      for (const NodeId node : {first, second}) shares_[node] += weight / (2 * total);
    });
  }

  [[nodiscard]] std::size_t pair_count() const { return network_.capacities.size(); }
  /// The share of the capacity that each node's tree may be expected to fill.
  [[nodiscard]] std::span<const double> shares() const { return shares_; }

  /// Adds the sources' trees to the flow, and adapts the lengths. Returns the steps of the trees.
  double serve(std::span<const NodeId> sources, double learning_rate, Flow& flow) {
    parallel_for(tree_lanes, [&](std::size_t lane) {
      for (std::size_t place = lane; place < sources.size(); place += tree_lanes) {
        routers_[lane].serve(sources[place], whole_lengths_);
      }
    });
    double share = 0;
    for (const NodeId source : sources) share += shares_[source];
    for (std::size_t pair = 0; pair < pair_count(); ++pair) {
      double load = 0;
      for (TreeRouter& router : routers_) load += std::exchange(router.flow.loads[pair], 0.0);
      flow.loads[pair] += load;
      const double growth = learning_rate * (load / network_.capacities[pair] - share);
      const float length = lengths_[pair] * std::exp(static_cast<float>(std::min(growth, 1.0)));
      lengths_[pair] = std::clamp(length, least_length, 1.0F);
      whole_lengths_[pair] = static_cast<std::uint16_t>(lengths_[pair] * unit_length);
    }
    double steps = 0;
    for (TreeRouter& router : routers_) {
      flow.sent += std::exchange(router.flow.sent, 0.0);
      steps += std::exchange(router.steps, 0.0);
    }
    return steps;
  }

  /// What every partition must lose, by the flow at the best scale up to 1.
  [[nodiscard]] double loss(const Flow& flow) const {
    const auto pairs = std::views::zip(flow.loads, network_.capacities);
    double scale = 1;
    for (int round = 1; round <= scale_bisections; ++round) {
      double slope = flow.sent;
      for (const auto [load, capacity] : pairs) slope -= scale * load > capacity ? load : 0;
      scale = std::min(1.0, scale + std::ldexp(slope < 0 ? -1 : 1, -round));
    }
    double excess = 0;
    double magnitude = flow.sent;
    for (const auto [load, capacity] : pairs) {
      excess += std::max(scale * load - capacity, 0.0);
      magnitude += load;
    }
    // A load is summed down a tree, over the trees and over the passes.
    const auto terms = static_cast<double>(3 * (part_.size() + most_passes) + pair_count());
    return scale * flow.sent - excess - rounding_error(terms, magnitude);
  }

 private:
  const Part& part_;
  FlowNetwork network_;
  std::vector<float> lengths_;
  std::vector<std::uint16_t> whole_lengths_;
  std::vector<double> shares_;
  std::vector<TreeRouter> routers_;
};

void blend(Flow& mean, const Flow& flow, double weight) {
  for (auto [old, load] : std::views::zip(mean.loads, flow.loads)) {
    old = (1 - weight) * old + weight * load;
  }
  mean.sent = (1 - weight) * mean.sent + weight * flow.sent;
}

}  // namespace

Steps pack_cycles(Bracket& bracket, Random random) {
  const Part& part = bracket.part();
  const double trivial = part.trivial_bound();
  CyclePacking packing(part);
  const auto pairs = static_cast<double>(packing.pair_count());
  // A large graph may not finish its first pass, and the strongest nodes send the most.
  Labels sources = singletons(part.size());
  random.shuffle(sources);
  std::ranges::stable_sort(sources, std::greater(),
                           [&](NodeId node) { return std::ilogb(packing.shares()[node]); });
  const Flow none{std::vector<double>(packing.pair_count())};
  Flow mean = none;
  std::size_t batch = tree_lanes;
  for (std::size_t pass = 0; pass < most_passes; ++pass) {
    const double learning_rate = first_learning_rate / std::sqrt(static_cast<double>(pass + 1));
    Flow flow = none;
    for (std::span<const NodeId> rest = sources; !rest.empty();) {
      const std::size_t count = std::min(batch, rest.size());
      const double steps = packing.serve(rest.first(count), learning_rate, flow);
      rest = rest.subspan(count);
      batch = steps < batch_steps_per_length * pairs ? batch + batch / 2
                                                     : std::max(tree_lanes, batch - batch / 4);
      batch = std::min(batch, sources.size());
      if (pass == 0) bracket.prove(trivial - packing.loss(flow));
      co_yield steps + (update_steps_per_length + (pass == 0 ? scale_bisections : 0)) * pairs;
    }
    blend(mean, flow, recency / (static_cast<double>(pass) + recency));
    bracket.prove(trivial - packing.loss(mean));
    random.shuffle(sources);
  }
}

}  // namespace spinodal::bounds
