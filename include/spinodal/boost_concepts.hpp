// Lets the algorithms of the Boost Graph Library run on our rows where they lie.
//
// A Graph is an undirected Boost graph of its links(): loops are left out, and opposite arcs are
// one edge with their summed weight. An Adjacency, such as a directed graph's arcs(), is a directed
// one. Both have the properties vertex_index and edge_weight, and neither can be changed.
#pragma once

#include <algorithm>
#include <boost/graph/graph_traits.hpp>
#include <boost/graph/properties.hpp>
#include <boost/iterator/counting_iterator.hpp>
#include <boost/iterator/iterator_facade.hpp>
#include <boost/iterator/transform_iterator.hpp>
#include <boost/property_map/property_map.hpp>
#include <compare>
#include <concepts>
#include <cstddef>
#include <type_traits>
#include <utility>

#include "spinodal/graph.hpp"

namespace spinodal {

template <class G>
concept RowGraph = std::same_as<const G, const Graph> || std::same_as<const G, const Adjacency>;

/// An edge descriptor. An undirected edge is the same from both ends.
template <bool Directed>
struct RowEdge {
  NodeId from = no_node;
  NodeId to = no_node;
  std::size_t entry = 0;  ///< Where its weight is.

  friend bool operator==(const RowEdge& left, const RowEdge& right) {
    return left.key() == right.key();
  }
  friend auto operator<=>(const RowEdge& left, const RowEdge& right) {
    return left.key() <=> right.key();
  }

 private:
  [[nodiscard]] auto key() const {
    if constexpr (Directed) {
      return entry;
    } else {
      return std::pair(std::min(from, to), std::max(from, to));
    }
  }
};

namespace detail {

inline const Adjacency& rows_of(const Graph& graph) {
  return graph.links();
}
inline const Adjacency& rows_of(const Adjacency& rows) {
  return rows;  // NOLINT(bugprone-return-const-ref-from-parameter): no caller keeps it.
}

template <class G>
inline constexpr bool has_arcs = std::same_as<const G, const Adjacency>;

template <class G>
using EdgeOf = RowEdge<has_arcs<G>>;

/// Makes an edge of each entry in one node's row.
template <bool Directed, bool Inwards>
struct EdgeAtEntry {
  const NodeId* targets = nullptr;
  NodeId node = no_node;

  RowEdge<Directed> operator()(std::size_t entry) const {
    if constexpr (Inwards) return {targets[entry], node, entry};
    return {node, targets[entry], entry};
  }
};

template <bool Directed, bool Inwards>
using RowIterator = boost::transform_iterator<EdgeAtEntry<Directed, Inwards>,
                                              boost::counting_iterator<std::size_t>>;

template <bool Directed, bool Inwards>
auto edges_in_row(const Adjacency& rows, NodeId node) {
  using Iterator = RowIterator<Directed, Inwards>;
  const EdgeAtEntry<Directed, Inwards> edge_at{rows.targets.data(), node};
  return std::pair(Iterator(rows.offsets[node], edge_at),
                   Iterator(rows.offsets[node + 1], edge_at));
}

/// Goes through all rows, and gives an undirected edge from its lower end.
template <bool Directed>
class EdgeIterator
    : public boost::iterator_facade<EdgeIterator<Directed>, RowEdge<Directed>,
                                    boost::forward_traversal_tag, RowEdge<Directed>> {
 public:
  EdgeIterator() = default;
  EdgeIterator(const Adjacency& rows, std::size_t entry) : rows_(&rows), entry_(entry) { settle(); }

 private:
  friend boost::iterator_core_access;

  [[nodiscard]] RowEdge<Directed> dereference() const {
    return {node_, rows_->targets[entry_], entry_};
  }
  [[nodiscard]] bool equal(const EdgeIterator& other) const { return entry_ == other.entry_; }
  void increment() {
    ++entry_;
    settle();
  }
  void settle() {
    for (; entry_ < rows_->entry_count(); ++entry_) {
      while (rows_->offsets[node_ + 1] <= entry_) ++node_;
      if (Directed || node_ < rows_->targets[entry_]) return;
    }
  }

  const Adjacency* rows_ = nullptr;
  std::size_t entry_ = 0;
  NodeId node_ = 0;
};

template <bool Directed>
struct EdgeWeights {
  using key_type = RowEdge<Directed>;
  using value_type = double;
  using reference = double;
  using category = boost::readable_property_map_tag;

  const Adjacency* rows = nullptr;

  double operator[](const key_type& edge) const { return rows->weight(edge.entry); }
  friend double get(const EdgeWeights& weights, const key_type& edge) { return weights[edge]; }
};

struct ArcTraversal : virtual boost::incidence_graph_tag,
                      virtual boost::adjacency_graph_tag,
                      virtual boost::vertex_list_graph_tag,
                      virtual boost::edge_list_graph_tag,
                      virtual boost::adjacency_matrix_tag {};
struct LinkTraversal : ArcTraversal, virtual boost::bidirectional_graph_tag {};

}  // namespace detail
}  // namespace spinodal

template <spinodal::RowGraph G>
struct boost::graph_traits<G> {
 private:
  static constexpr bool directed = spinodal::detail::has_arcs<G>;

 public:
  using vertex_descriptor = spinodal::NodeId;
  using edge_descriptor = spinodal::RowEdge<directed>;
  using directed_category = std::conditional_t<directed, directed_tag, undirected_tag>;
  using edge_parallel_category = disallow_parallel_edge_tag;
  using traversal_category =
      std::conditional_t<directed, spinodal::detail::ArcTraversal, spinodal::detail::LinkTraversal>;
  using vertex_iterator = counting_iterator<spinodal::NodeId>;
  using adjacency_iterator = const spinodal::NodeId*;
  using out_edge_iterator = spinodal::detail::RowIterator<directed, false>;
  using in_edge_iterator = spinodal::detail::RowIterator<directed, true>;
  using edge_iterator = spinodal::detail::EdgeIterator<directed>;
  using vertices_size_type = spinodal::NodeId;
  using edges_size_type = std::size_t;
  using degree_size_type = std::size_t;

  static constexpr vertex_descriptor null_vertex() { return spinodal::no_node; }
};

template <spinodal::RowGraph G>
struct boost::property_map<G, boost::vertex_index_t> {
  using type = typed_identity_property_map<spinodal::NodeId>;
  using const_type = type;
};

template <spinodal::RowGraph G>
struct boost::property_map<G, boost::edge_weight_t> {
  using type = spinodal::detail::EdgeWeights<spinodal::detail::has_arcs<G>>;
  using const_type = type;
};

namespace spinodal {

NodeId num_vertices(const RowGraph auto& graph) {
  return graph.node_count();
}

auto vertices(const RowGraph auto& graph) {
  using Iterator = boost::counting_iterator<NodeId>;
  return std::pair(Iterator(0), Iterator(graph.node_count()));
}

NodeId vertex(std::size_t index, const RowGraph auto& /*graph*/) {
  return static_cast<NodeId>(index);
}

template <RowGraph G>
std::size_t num_edges(const G& graph) {
  return detail::rows_of(graph).entry_count() / (detail::has_arcs<G> ? 1 : 2);
}

template <RowGraph G>
auto edges(const G& graph) {
  using Iterator = detail::EdgeIterator<detail::has_arcs<G>>;
  const Adjacency& rows = detail::rows_of(graph);
  return std::pair(Iterator(rows, 0), Iterator(rows, rows.entry_count()));
}

template <RowGraph G>
std::pair<detail::EdgeOf<G>, bool> edge(NodeId from, NodeId to, const G& graph) {
  const Adjacency& rows = detail::rows_of(graph);
  const auto row = rows.neighbours(from);
  const auto found = rows.sorted ? std::ranges::lower_bound(row, to) : std::ranges::find(row, to);
  return {{from, to, rows.offsets[from] + static_cast<std::size_t>(found - row.begin())},
          found != row.end() && *found == to};
}

template <RowGraph G>
NodeId source(const detail::EdgeOf<G>& link, const G& /*graph*/) {
  return link.from;
}

template <RowGraph G>
NodeId target(const detail::EdgeOf<G>& link, const G& /*graph*/) {
  return link.to;
}

auto adjacent_vertices(NodeId node, const RowGraph auto& graph) {
  const auto row = detail::rows_of(graph).neighbours(node);
  return std::pair(row.data(), row.data() + row.size());
}

template <RowGraph G>
auto out_edges(NodeId node, const G& graph) {
  return detail::edges_in_row<detail::has_arcs<G>, false>(detail::rows_of(graph), node);
}

std::size_t out_degree(NodeId node, const RowGraph auto& graph) {
  return detail::rows_of(graph).degree(node);
}

inline auto in_edges(NodeId node, const Graph& graph) {
  return detail::edges_in_row<false, true>(graph.links(), node);
}

inline std::size_t in_degree(NodeId node, const Graph& graph) {
  return graph.links().degree(node);
}

inline std::size_t degree(NodeId node, const Graph& graph) {
  return graph.links().degree(node);
}

auto get(boost::vertex_index_t /*property*/, const RowGraph auto& /*graph*/) {
  return boost::typed_identity_property_map<NodeId>();
}

template <RowGraph G>
auto get(boost::edge_weight_t /*property*/, const G& graph) {
  return detail::EdgeWeights<detail::has_arcs<G>>{&detail::rows_of(graph)};
}

template <class Property>
auto get(Property property, const RowGraph auto& graph, const auto& key) {
  return get(property, graph)[key];
}

}  // namespace spinodal
