// Two edges trade ends, unless that makes a loop or a repeat. A refused trade counts as a step, so
// that the chain favours no graph (Fosdick, Larremore, Nishimura and Ugander 2018).
#include "generate/rewire.hpp"

#include <array>
#include <cmath>

#include "generate/pair_set.hpp"

namespace spinodal {
namespace {

class EndTrader {
 public:
  /// The edges have no loops or repeats, and must outlive it.
  explicit EndTrader(EdgeList& edges)
      : from_(edges.from),
        to_(edges.to),
        oriented_(edges.kind != GraphKind::undirected),
        present_(2 * from_.size(), oriented_) {
    for (std::size_t edge = 0; edge < from_.size(); ++edge) present_.insert(from_[edge], to_[edge]);
  }

  /// Offers each edge a random partner. A batch fetches its memory before it needs it.
  void pass(Drive& drive) {
    std::array<std::size_t, 32> partners{};
    for (std::size_t start = 0; start < from_.size(); start += partners.size()) {
      if (start % 8192 == 0) drive.deadline.abandon_if_passed();
      const std::size_t count = std::min(partners.size(), from_.size() - start);
      for (std::size_t place = 0; place < count; ++place) {
        partners[place] = drive.random.below(from_.size());
        __builtin_prefetch(&from_[partners[place]]);
        __builtin_prefetch(&to_[partners[place]]);
      }
      const std::uint64_t turns = oriented_ ? 0 : drive.random();
      for (std::size_t place = 0; place < count; ++place) {
        if ((turns >> place & 1) != 0) std::swap(from_[start + place], to_[start + place]);
        for (const std::size_t source : {start + place, partners[place]}) {
          present_.prefetch(from_[source], to_[start + place]);
          present_.prefetch(from_[source], to_[partners[place]]);
        }
      }
      for (std::size_t place = 0; place < count; ++place) trade(start + place, partners[place]);
    }
  }

 private:
  void trade(std::size_t first, std::size_t second) {
    if (from_[first] == to_[second] || from_[second] == to_[first] ||
        present_.contains(from_[first], to_[second]) ||
        !present_.insert(from_[second], to_[first])) {
      return;
    }
    present_.insert(from_[first], to_[second]);
    present_.erase(from_[first], to_[first]);
    present_.erase(from_[second], to_[second]);
    std::swap(to_[first], to_[second]);
  }

  Buffer<NodeId>& from_;
  Buffer<NodeId>& to_;
  bool oriented_;
  generators::PairSet present_;
};

/// Enough for each edge to trade about eight times. A trade needs two absent edges, and the chance
/// of that is judged from the degrees alone, since counting successes would bias the chain.
unsigned rewiring_passes(const EdgeList& edges) {
  const bool oriented = edges.kind != GraphKind::undirected;
  std::vector<bool> sources(edges.node_count);
  std::vector<bool> targets(edges.node_count);
  for (const NodeId node : edges.from) sources[node] = true;
  for (const NodeId node : edges.to) (oriented ? targets : sources)[node] = true;
  const auto count = [](const std::vector<bool>& nodes) {
    return static_cast<double>(std::ranges::count(nodes, true));
  };
  const double pairs = count(sources) * (oriented ? count(targets) : count(sources) / 2);
  const double absent = std::max(0.25, 1 - static_cast<double>(edges.from.size()) / pairs);
  return static_cast<unsigned>(std::lround(4 / (absent * absent)));
}

}  // namespace

Graph rewire(const Graph& graph, Drive& drive) {
  EdgeList edges{.node_count = graph.node_count(), .kind = graph.kind()};
  graph.for_each_edge([&](NodeId from, NodeId to, double weight) {
    if (from != to) edges.add(from, to, weight);
  });
  if (!edges.from.empty()) {
    EndTrader trader(edges);
    for (unsigned passes = rewiring_passes(edges); passes > 0; --passes) trader.pass(drive);
  }
  drive.random.shuffle(edges.weights);
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    if (graph.loop(node) != 0) edges.add(node, node, graph.loop(node));
    if (graph.kind() == GraphKind::bipartite) {
      edges.sides.push_back(static_cast<std::uint8_t>(graph.side(node)));
    }
  }
  return Graph(std::move(edges));
}

}  // namespace spinodal
