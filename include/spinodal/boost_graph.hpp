// Any graph of the Boost Graph Library as input, and ours as input to its algorithms. Only this
// header and boost_concepts.hpp need Boost.
#pragma once

#include <boost/graph/graph_traits.hpp>
#include <boost/graph/properties.hpp>
#include <boost/property_map/property_map.hpp>
#include <boost/range/iterator_range.hpp>
#include <type_traits>
#include <utility>

#include "spinodal/boost_concepts.hpp"
#include "spinodal/errors.hpp"
#include "spinodal/graph.hpp"

namespace spinodal {
namespace detail {

/// Asking a container for a property that it lacks is a hard error, so its list is searched. An
/// adaptor has the properties of the graph inside it.
template <class BoostGraph>
constexpr bool has_edge_weight() {
  if constexpr (requires { typename BoostGraph::edge_property_type; }) {
    return boost::lookup_one_property<typename BoostGraph::edge_property_type,
                                      boost::edge_weight_t>::found;
  } else if constexpr (requires(BoostGraph adaptor) { adaptor.m_g; }) {
    return has_edge_weight<std::remove_cvref_t<decltype(BoostGraph::m_g)>>();
  } else {
    return requires(const BoostGraph& graph) { get(boost::edge_weight, graph); };
  }
}

}  // namespace detail

/// Copies a graph that lists its vertices and edges. Vertex v becomes node get(index, v), which is
/// below num_vertices(graph). A directed graph stays directed, and parallel edges add.
template <class BoostGraph, class WeightMap, class IndexMap>
Graph from_boost(const BoostGraph& graph, WeightMap weight, IndexMap index) {
  if (num_vertices(graph) > most_nodes) throw InputError("the graph has too many nodes");
  EdgeList list{.node_count = static_cast<NodeId>(num_vertices(graph)),
                .kind = boost::is_directed(graph) ? GraphKind::directed : GraphKind::undirected};
  for (const auto& edge : boost::make_iterator_range(edges(graph))) {
    list.add(static_cast<NodeId>(get(index, source(edge, graph))),
             static_cast<NodeId>(get(index, target(edge, graph))),
             static_cast<double>(get(weight, edge)));
  }
  return Graph(std::move(list));
}

/// With the graph's own vertex_index.
template <class BoostGraph, class WeightMap>
Graph from_boost(const BoostGraph& graph, WeightMap weight) {
  return from_boost(graph, weight, get(boost::vertex_index, graph));
}

/// With the graph's edge_weight property where it has one, and otherwise a weight of 1.
template <class BoostGraph>
Graph from_boost(const BoostGraph& graph) {
  if constexpr (detail::has_edge_weight<BoostGraph>()) {
    return from_boost(graph, get(boost::edge_weight, graph));
  } else {
    return from_boost(graph, boost::static_property_map<double>(1));
  }
}

}  // namespace spinodal
