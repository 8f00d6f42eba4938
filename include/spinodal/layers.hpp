// Networks with kinds of ties, or that change (Mucha, Richardson, Macon, Porter and Onnela 2010).
// A node has a copy in each layer that it takes part in, and each copy has a community. Each layer
// has its own null model, and Model::coupling draws the copies of a node together.
//
// solve, update, score, sample and find_optima take such a graph. Other analyses throw UsageError.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "spinodal/solve.hpp"

namespace spinodal {

using LayerId = std::uint32_t;

enum class LayerKind {
  layers,  ///< They have no order, and every two copies of a node are coupled.
  slices,  ///< They follow each other, and each copy is coupled with the node's next.
};

/// Which node and layer each copy belongs to. Copies are numbered layer after layer.
class Layers {
 public:
  /// Layer l has the copies from starts[l] up to starts[l + 1], and copy c is one of nodes[c].
  /// Throws InputError if the two do not fit, or a node is in a layer twice.
  Layers(LayerKind kind, std::vector<NodeId> starts, std::vector<NodeId> nodes);

  [[nodiscard]] LayerKind kind() const { return kind_; }
  [[nodiscard]] bool ordered() const { return kind_ == LayerKind::slices; }
  [[nodiscard]] LayerId count() const { return static_cast<LayerId>(starts_.size() - 1); }
  [[nodiscard]] NodeId copy_count() const { return static_cast<NodeId>(nodes_.size()); }
  /// One more than the highest node that has a copy.
  [[nodiscard]] NodeId node_count() const { return static_cast<NodeId>(firsts_.size() - 1); }

  /// The first copy of the layer, and the first of the next.
  [[nodiscard]] NodeId begin(LayerId layer) const { return starts_[layer]; }
  [[nodiscard]] NodeId end(LayerId layer) const { return starts_[layer + 1]; }
  [[nodiscard]] LayerId layer_of(NodeId copy) const;
  [[nodiscard]] NodeId node_of(NodeId copy) const { return nodes_[copy]; }
  /// In the order of their layers.
  [[nodiscard]] std::span<const NodeId> copies_of(NodeId node) const {
    return {copies_.data() + firsts_[node], copies_.data() + firsts_[node + 1]};
  }
  /// no_node if the node is absent from the layer.
  [[nodiscard]] NodeId copy_in(LayerId layer, NodeId node) const;

 private:
  LayerKind kind_;
  std::vector<NodeId> starts_;
  std::vector<NodeId> nodes_;
  std::vector<NodeId> firsts_;
  std::vector<NodeId> copies_;
};

/// Edges between nodes, each in one layer.
struct LayeredEdges {
  EdgeList edges{};
  Buffer<LayerId> layers{};  ///< Of each edge, from 0.
  LayerKind kind = LayerKind::layers;
  /// A node has a copy wherever it has an edge, and in these layers too.
  std::vector<std::pair<NodeId, LayerId>> copies{};
};

/// Within a layer, copies are in the order of their nodes. Throws as Graph's constructor does.
Graph layered_graph(LayeredEdges listed, const RepeatRule& rule = {}, RepeatTally* tally = nullptr);

/// For each node, the share of its coupled pairs of copies that are in different communities. None
/// for a node with fewer than two copies. This and the next throw UsageError unless each copy has a
/// label.
std::vector<std::optional<double>> flexibility(const Layers& layers, const Partition& partition);

/// A community appears or disappears between two slices.
struct CommunityEvent {
  enum class Kind {
    birth,  ///< It appears, and no one community held most of its nodes before.
    death,  ///< It disappears, and no one community takes most of its nodes.
    merge,  ///< It disappears into `other`.
    split,  ///< It appears out of `other`.
  };
  Kind kind = Kind::birth;
  LayerId slice = 0;  ///< The first in which the change shows.
  Label community = 0;
  Label other = no_label;
  NodeId size = 0;  ///< Of the community, as it appears or just before it disappears.
};

/// In the order of the slices. Throws UsageError for layers without an order.
std::vector<CommunityEvent> community_events(const Layers& slices, const Partition& partition);

/// The coupling that the graph supports, at the options' resolution. It is finite. Only the
/// options' model and run are read. Throws UsageError for a graph without layers.
double choose_coupling(const Graph& graph, const SolveOptions& options = {});

}  // namespace spinodal
