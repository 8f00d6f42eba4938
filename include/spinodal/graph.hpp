#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <numeric>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "spinodal/buffer.hpp"

namespace spinodal {

using NodeId = std::uint32_t;
using Label = std::uint32_t;

inline constexpr NodeId no_node = std::numeric_limits<NodeId>::max();
inline constexpr Label no_label = std::numeric_limits<Label>::max();
inline constexpr NodeId most_nodes = no_node / 2;

/// The community of each node.
using Partition = std::vector<Label>;

/// Compressed rows: node v's links are the entries from offsets[v] up to offsets[v + 1].
struct Adjacency {
  Buffer<std::size_t> offsets = Buffer<std::size_t>(1, 0);
  Buffer<NodeId> targets;
  Buffer<double> weights;  ///< Empty when every weight is 1.
  bool sorted = false;     ///< Whether every row is known to rise.

  [[nodiscard]] NodeId node_count() const { return static_cast<NodeId>(offsets.size() - 1); }
  [[nodiscard]] std::size_t entry_count() const { return targets.size(); }
  [[nodiscard]] bool weighted() const { return !weights.empty(); }
  [[nodiscard]] std::size_t degree(NodeId node) const { return offsets[node + 1] - offsets[node]; }
  [[nodiscard]] double weight(std::size_t entry) const { return weighted() ? weights[entry] : 1.0; }
  [[nodiscard]] std::span<const NodeId> neighbours(NodeId node) const {
    return {targets.data() + offsets[node], degree(node)};
  }

  /// Calls visit(neighbour, weight) for each link of the node.
  template <class Visit>
  void for_each_link(NodeId node, Visit&& visit) const {
    const std::size_t end = offsets[node + 1];
    if (weighted()) {
      for (std::size_t entry = offsets[node]; entry < end; ++entry) {
        visit(targets[entry], weights[entry]);
      }
    } else {
      for (std::size_t entry = offsets[node]; entry < end; ++entry) visit(targets[entry], 1.0);
    }
  }
};

enum class GraphKind { undirected, directed, bipartite };

/// Edges in any order, between nodes numbered from 0. Repeats add.
struct EdgeList {
  NodeId node_count = 0;
  GraphKind kind = GraphKind::undirected;
  Buffer<NodeId> from{};
  Buffer<NodeId> to{};
  Buffer<double> weights{};  ///< Empty when every weight is 1.
  /// Bipartite graphs only: 0 for a node of the first side, 1 for one of the second.
  std::vector<std::uint8_t> sides{};

  void add(NodeId source, NodeId target, double weight = 1.0);

  /// Throws InputError for a node out of range, a weight that is not finite, or an edge inside one
  /// side of a bipartite graph.
  void validate() const;
};

/// What a pair that is listed more than once weighs. `once` needs the weights to agree.
enum class Duplicates { sum, once, max };

struct RepeatRule {
  Duplicates duplicates = Duplicates::sum;
  /// Takes a list that gives every pair once each way, with equal weights, as one undirected graph.
  bool both_directions_once = false;
};

/// What merging found.
struct RepeatTally {
  bool both_directions = false;
  std::size_t merged = 0;  ///< Listed edges beyond the first of their pair.
  std::size_t zeros = 0;   ///< Pairs that ended with weight 0.
  std::size_t loops = 0;
  /// The lowest pair whose weights differ under Duplicates::once; it keeps the greatest.
  std::optional<std::pair<NodeId, NodeId>> conflict{};
};

/// Someone else's matrix in compressed rows, laid out as Adjacency is, with a weight for each
/// entry.
struct MatrixView {
  std::span<const std::size_t> offsets{};  ///< Rising, from 0 to at most the number of entries.
  std::span<const NodeId> targets{};
  std::span<const double> weights{};

  [[nodiscard]] NodeId row_count() const { return static_cast<NodeId>(offsets.size() - 1); }
};

class Layers;

/// An immutable graph. It is the same, bit for bit, for every order of the same edges.
class Graph {
 public:
  Graph() = default;

  /// Throws as EdgeList::validate does.
  explicit Graph(EdgeList edges, const RepeatRule& rule = {}, RepeatTally* tally = nullptr);

  /// A network with layers, as spinodal/layers.hpp describes it. The nodes of `copies` are the
  /// copies. Throws InputError if an edge joins two layers.
  Graph(Graph copies, Layers layers);

  /// The quickest way to an undirected graph; the diagonal gives the loops. Empty unless the matrix
  /// is exactly symmetric and each row is sorted, without repeats, zeros or infinite weights.
  static std::optional<Graph> from_symmetric(const MatrixView& matrix);

  [[nodiscard]] NodeId node_count() const { return links_.node_count(); }
  /// Distinct edges (arcs, when directed) of non-zero weight, loops included.
  [[nodiscard]] std::size_t edge_count() const { return edge_count_; }
  [[nodiscard]] GraphKind kind() const { return kind_; }
  [[nodiscard]] bool is_signed() const { return is_signed_; }
  /// Null unless it has layers. Its nodes are then copies, and its edges lie within layers.
  [[nodiscard]] const Layers* layers() const { return layers_.get(); }

  /// Each linked pair in both rows, sorted, without loops or zeros. Opposite arcs are added.
  [[nodiscard]] const Adjacency& links() const { return links_; }
  /// Directed graphs only: each arc in the row of its source, sorted, without loops or zeros.
  [[nodiscard]] const Adjacency& arcs() const { return arcs_; }
  [[nodiscard]] double loop(NodeId node) const { return loops_.empty() ? 0.0 : loops_[node]; }
  [[nodiscard]] double loop_weight() const { return std::reduce(loops_.begin(), loops_.end()); }
  /// Bipartite graphs only: 0 or 1.
  [[nodiscard]] int side(NodeId node) const { return sides_[node]; }

  /// Calls visit(from, to, weight) once for each edge, loops included. A bipartite edge runs from
  /// side 0; an undirected one from its lower end.
  template <class Visit>
  void for_each_edge(Visit&& visit) const {
    for (NodeId node = 0; node < node_count(); ++node) for_each_edge_from(node, visit);
  }

  /// Those of these edges that run from one node.
  template <class Visit>
  void for_each_edge_from(NodeId node, Visit&& visit) const {
    const bool directed = kind_ == GraphKind::directed;
    const bool bipartite = kind_ == GraphKind::bipartite;
    if (loop(node) != 0) visit(node, node, loop(node));
    (directed ? arcs_ : links_).for_each_link(node, [&](NodeId other, double weight) {
      if (directed || (bipartite ? side(node) == 0 : node < other)) visit(node, other, weight);
    });
  }

 private:
  GraphKind kind_ = GraphKind::undirected;
  Adjacency links_;
  Adjacency arcs_;
  std::vector<double> loops_;
  std::vector<std::uint8_t> sides_;
  std::shared_ptr<const Layers> layers_;
  std::size_t edge_count_ = 0;
  bool is_signed_ = false;
};

}  // namespace spinodal
