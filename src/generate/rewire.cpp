// Two edges trade ends, unless that makes a loop or a repeat. A refused trade counts as a step, so
// that the chain favours no graph (Fosdick, Larremore, Nishimura and Ugander 2018).
#include "generate/rewire.hpp"

#include <array>
#include <cmath>

#include "generate/pair_set.hpp"
#include "graph/labels.hpp"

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

/// The pairs that a rewiring could link: those of a node with an edge from it and another with an
/// edge to it.
class PossiblePairs {
 public:
  explicit PossiblePairs(const EdgeList& edges) : oriented_(edges.kind != GraphKind::undirected) {
    std::vector<bool> is_source(edges.node_count);
    std::vector<bool> is_target(edges.node_count);
    for (const NodeId node : edges.from) is_source[node] = true;
    for (const NodeId node : edges.to) is_target[node] = true;
    for (NodeId node = 0; node < edges.node_count; ++node) {
      if (is_source[node] || (!oriented_ && is_target[node])) sources_.push_back(node);
      if (is_target[node] || (!oriented_ && is_source[node])) targets_.push_back(node);
    }
  }

  /// A little too low, since it counts loops as possible.
  [[nodiscard]] double share_linked(const EdgeList& edges) const {
    return static_cast<double>(edges.from.size()) * (oriented_ ? 1 : 2) /
           static_cast<double>(sources_.size()) / static_cast<double>(targets_.size());
  }

  /// Replaces the edges by the pairs that they leave unlinked. The weights stay as they are.
  void invert(EdgeList& edges) const {
    Labels rows(edges.node_count);
    Labels columns(edges.node_count);
    for (NodeId row = 0; row < sources_.size(); ++row) rows[sources_[row]] = row;
    for (NodeId column = 0; column < targets_.size(); ++column) columns[targets_[column]] = column;
    std::vector<bool> linked(sources_.size() * targets_.size());
    const auto cell = [&](NodeId from, NodeId to) {
      if (!oriented_ && from > to) std::swap(from, to);
      return linked[rows[from] * targets_.size() + columns[to]];
    };
    for (std::size_t edge = 0; edge < edges.from.size(); ++edge) {
      cell(edges.from[edge], edges.to[edge]) = true;
    }
    edges.from.clear();
    edges.to.clear();
    for (const NodeId from : sources_) {
      for (const NodeId to : targets_) {
        if ((oriented_ ? from == to : from >= to) || cell(from, to)) continue;
        edges.from.push_back(from);
        edges.to.push_back(to);
      }
    }
  }

 private:
  bool oriented_;
  std::vector<NodeId> sources_;
  std::vector<NodeId> targets_;
};

/// Each edge trades about eight times. A trade needs two absent edges, and the chance of that is
/// judged from the degrees alone, since counting successes would bias the chain. Where most pairs
/// are linked the gaps trade instead, which keeps the same degrees.
void trade_ends(EdgeList& edges, Drive& drive) {
  if (edges.from.empty()) return;
  const PossiblePairs pairs(edges);
  const double linked = pairs.share_linked(edges);
  // Not just over a half, where the gaps of the gaps could be nearly as many, level after level.
  if (linked > 0.55) {
    pairs.invert(edges);
    trade_ends(edges, drive);
    pairs.invert(edges);
    return;
  }
  EndTrader trader(edges);
  for (auto passes = std::lround(4 / std::pow(1 - linked, 2)); passes > 0; --passes) {
    trader.pass(drive);
  }
}

}  // namespace

Graph rewire(const Graph& graph, Drive& drive) {
  EdgeList edges{.node_count = graph.node_count(), .kind = graph.kind()};
  graph.for_each_edge([&](NodeId from, NodeId to, double weight) {
    if (from != to) edges.add(from, to, weight);
  });
  trade_ends(edges, drive);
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
