// Each edge is first stored once, in the row of its source or lower end, where repeats meet and
// merge. Dealing those rows out to both ends in order then leaves every row of links sorted.
#include "spinodal/graph.hpp"

#include <algorithm>
#include <cmath>

#include "graph/repeats.hpp"
#include "graph/row_grouping.hpp"
#include "spinodal/errors.hpp"
#include "tasks/parallel.hpp"

namespace spinodal {
namespace {

/// Takes the list by value, so that its memory is free before the links are made.
Adjacency one_entry_an_edge(EdgeList edges, bool mark_direction) {
  const bool directed = edges.kind == GraphKind::directed;
  const std::size_t count = edges.from.size();
  const auto produce = [&](std::size_t begin, std::size_t end, auto emit) {
    const bool weighted = !edges.weights.empty();
    for (std::size_t edge = begin; edge < end; ++edge) {
      const NodeId from = edges.from[edge];
      const NodeId to = edges.to[edge];
      const NodeId row = directed ? from : std::min(from, to);
      const NodeId target = from ^ to ^ row;
      emit(row, mark_direction ? with_direction(target, row != from) : target,
           weighted ? edges.weights[edge] : 1.0);
    }
  };
  return RowGrouping(edges.node_count, count, !edges.weights.empty()).group(count, produce, [&] {
    edges.weights = Buffer<double>();
  });
}

Adjacency in_both_rows(const Adjacency& rows) {
  return RowGrouping(rows.node_count(), 2 * rows.entry_count(), rows.weighted())
      .group(rows.node_count(), [&](std::size_t begin, std::size_t end, auto emit) {
        for (auto node = static_cast<NodeId>(begin); node < end; ++node) {
          rows.for_each_link(node, [&](NodeId other, double weight) {
            emit(node, other, weight);
            emit(other, node, weight);
          });
        }
      });
}

/// Gives back the room that many repeats have left.
template <class T>
void trim_spare_room(Buffer<T>& values) {
  if (values.size() < values.capacity() / 4 * 3) values = Buffer<T>(values.begin(), values.end());
}

}  // namespace

void EdgeList::add(NodeId source, NodeId target, double weight) {
  if (weight != 1 || !weights.empty()) {
    weights.resize(from.size(), 1.0);
    weights.push_back(weight);
  }
  from.push_back(source);
  to.push_back(target);
}

void EdgeList::validate() const {
  const bool bipartite = kind == GraphKind::bipartite;
  if (to.size() != from.size() || (!weights.empty() && weights.size() != from.size()) ||
      (bipartite && sides.size() != node_count)) {
    throw InputError("the arrays of an edge list differ in length");
  }
  if (node_count > most_nodes) throw InputError("the graph has too many nodes");
  parallel_ranges(from.size(), 1 << 16, [&](std::size_t begin, std::size_t end) {
    for (std::size_t edge = begin; edge < end; ++edge) {
      if (std::max(from[edge], to[edge]) >= node_count) {
        throw InputError("an edge names a node that the graph does not have");
      }
      if (bipartite && sides[from[edge]] == sides[to[edge]]) {
        throw InputError("an edge joins two nodes of the same side");
      }
      if (!weights.empty() && !std::isfinite(weights[edge])) {
        throw InputError("a weight is not a finite number");
      }
    }
  });
}

Graph::Graph(EdgeList edges, const RepeatRule& rule, RepeatTally* tally) : kind_(edges.kind) {
  edges.validate();
  sides_ = std::move(edges.sides);
  const bool mark_direction = rule.both_directions_once && kind_ == GraphKind::undirected;
  Adjacency listed = one_entry_an_edge(std::move(edges), mark_direction);
  MergedRows merged = merge_repeats(std::move(listed), {rule.duplicates, mark_direction});
  trim_spare_room(merged.rows.targets);
  trim_spare_room(merged.rows.weights);

  const auto negative = [](double weight) { return weight < 0; };
  is_signed_ = std::ranges::any_of(merged.rows.weights, negative) ||
               std::ranges::any_of(merged.loops, negative);
  edge_count_ = merged.rows.entry_count() + merged.tally.loops;
  loops_ = std::move(merged.loops);
  links_ = in_both_rows(merged.rows);
  if (kind_ == GraphKind::directed) {
    links_ = merge_repeats(std::move(links_), {}).rows;
    arcs_ = std::move(merged.rows);
  }
  links_.sorted = true;
  if (tally != nullptr) *tally = merged.tally;
}

}  // namespace spinodal
