#include "cuts/max_flow.hpp"

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/push_relabel_max_flow.hpp>
#include <boost/property_map/function_property_map.hpp>
#include <boost/range/iterator_range_core.hpp>
#include <exception>
#include <numeric>

namespace spinodal {
namespace {

// Push-relabel is exact only in integers. All the pulls together come to this many units.
using Capacity = std::int64_t;
constexpr double flow_units = 0x1p60;

constexpr std::uint64_t flow_steps_per_check = 1 << 15;

std::uint64_t most_flow_steps(FlowPatience patience, std::uint64_t arcs) {
  return patience == FlowPatience::brief ? 10'000'000 + 20 * arcs : 200'000'000 + 100 * arcs;
}

using FlowGraph =
    boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                       boost::no_property, NodeId, std::size_t>;
using FlowArc = FlowGraph::edge_descriptor;

struct FlowAbandoned : std::exception {};

/// The nodes, then the source and the sink. Each arc has a reverse.
class FlowNetwork {
 public:
  FlowNetwork(const Adjacency& links, std::span<const double> pulls, double total_pull)
      : source_(links.node_count()), sink_(source_ + 1), cursors_(std::size_t{sink_} + 2, 0) {
    const auto capacity = [&](double weight) {
      return static_cast<Capacity>(std::min(weight / total_pull, 1.0) * flow_units);
    };
    const auto for_each_pair = [&](auto&& visit) {
      for (NodeId node = 0; node < source_; ++node) {
        if (pulls[node] > 0) visit(source_, node, capacity(pulls[node]), 0);
        if (pulls[node] < 0) visit(node, sink_, capacity(-pulls[node]), 0);
        links.for_each_link(node, [&](NodeId other, double weight) {
          if (node < other) visit(node, other, capacity(weight), capacity(weight));
        });
      }
    };
    for_each_pair([&](NodeId from, NodeId to, Capacity /*forth*/, Capacity /*back*/) {
      ++cursors_[from + 1];
      ++cursors_[to + 1];
    });
    std::partial_sum(cursors_.begin(), cursors_.end(), cursors_.begin());
    std::vector<std::pair<NodeId, NodeId>> ends(cursors_.back());
    capacities_.resize(ends.size());
    reverses_.resize(ends.size());
    for_each_pair([&](NodeId from, NodeId to, Capacity forth, Capacity back) {
      const FlowArc arc(from, cursors_[from]++);
      const FlowArc reverse(to, cursors_[to]++);
      ends[arc.idx] = {from, to};
      ends[reverse.idx] = {to, from};
      capacities_[arc.idx] = forth;
      capacities_[reverse.idx] = back;
      reverses_[arc.idx] = reverse;
      reverses_[reverse.idx] = arc;
    });
    graph_ = FlowGraph(boost::edges_are_sorted, ends.begin(), ends.end(), sink_ + 1, ends.size());
  }

  /// Boost has no way to stop a flow, so the map of residual capacities keeps watch, and throws.
  void saturate(FlowPatience patience, const Deadline& deadline) {
    residuals_.resize(capacities_.size());
    const std::uint64_t most_steps = most_flow_steps(patience, residuals_.size());
    std::uint64_t steps = 0;
    const auto residual = [&](const FlowArc& arc) -> Capacity& {
      if (++steps % flow_steps_per_check == 0 && (steps > most_steps || deadline.passed())) {
        throw FlowAbandoned();
      }
      return residuals_[arc.idx];
    };
    const auto arc_index = get(boost::edge_index, graph_);
    auto capacity = boost::make_iterator_property_map(capacities_.begin(), arc_index);
    auto reverse = boost::make_iterator_property_map(reverses_.begin(), arc_index);
    auto watched = boost::make_function_property_map<FlowArc>(residual);
    auto node_index = get(boost::vertex_index, graph_);
    // A cut needs only the first phase. push_relabel_max_flow() adds a second, for which every
    // undirected link would take four arcs instead of two.
    boost::detail::push_relabel<FlowGraph, decltype(capacity), decltype(watched), decltype(reverse),
                                decltype(node_index), Capacity>(graph_, capacity, watched, reverse,
                                                                source_, sink_, node_index)
        .maximum_preflow();
  }

  /// 1 for each node that can send no more to the sink.
  [[nodiscard]] Sides source_side() const {
    Sides sides(std::size_t{sink_} + 1, 1);
    std::vector<NodeId> pending{sink_};
    sides[sink_] = 0;
    while (!pending.empty()) {
      const NodeId node = pending.back();
      pending.pop_back();
      for (const FlowArc& arc : boost::make_iterator_range(out_edges(node, graph_))) {
        const NodeId other = target(arc, graph_);
        if (sides[other] == 0 || residuals_[reverses_[arc.idx].idx] == 0) continue;
        sides[other] = 0;
        pending.push_back(other);
      }
    }
    sides.resize(source_);
    return sides;
  }

 private:
  NodeId source_;
  NodeId sink_;
  std::vector<std::size_t> cursors_;
  FlowGraph graph_;
  Buffer<Capacity> capacities_;
  Buffer<Capacity> residuals_;
  std::vector<FlowArc> reverses_;
};

}  // namespace

std::optional<Sides> minimum_cut(const Adjacency& links, std::span<const double> pulls,
                                 FlowPatience patience, const Deadline& deadline) {
  double total_pull = 0;
  for (const double pull : pulls) total_pull += std::max(pull, 0.0);
  if (total_pull == 0) return Sides(links.node_count(), 0);
  FlowNetwork network(links, pulls, total_pull);
  try {
    network.saturate(patience, deadline);
  } catch (const FlowAbandoned&) {
    return std::nullopt;
  }
  return network.source_side();
}

}  // namespace spinodal
