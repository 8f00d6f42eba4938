#include "spinodal/graph.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "spinodal/errors.hpp"

namespace spinodal {
namespace {

using Entry = std::tuple<NodeId, NodeId, double>;

void validate(const EdgeList& edges) {
  for (std::size_t edge = 0; edge < edges.from.size(); ++edge) {
    if (std::max(edges.from[edge], edges.to[edge]) >= edges.node_count) {
      throw InputError("an edge names a node that the graph does not have");
    }
    if (edges.kind == GraphKind::bipartite &&
        edges.sides.at(edges.from[edge]) == edges.sides.at(edges.to[edge])) {
      throw InputError("an edge joins two nodes of the same side");
    }
  }
  if (!std::ranges::all_of(edges.weights, [](double weight) { return std::isfinite(weight); })) {
    throw InputError("a weight is not a finite number");
  }
}

Adjacency compress(NodeId node_count, std::vector<Entry> entries) {
  std::ranges::sort(entries);
  Adjacency rows;
  rows.offsets.assign(node_count + 1, 0);
  for (std::size_t next = 0; next < entries.size();) {
    const NodeId from = std::get<0>(entries[next]);
    const NodeId to = std::get<1>(entries[next]);
    double sum = 0;
    for (; next < entries.size() && std::get<0>(entries[next]) == from &&
           std::get<1>(entries[next]) == to;
         ++next) {
      sum += std::get<2>(entries[next]);
    }
    if (sum == 0) continue;
    rows.targets.push_back(to);
    rows.weights.push_back(sum);
    ++rows.offsets[from + 1];
  }
  for (NodeId node = 0; node < node_count; ++node) rows.offsets[node + 1] += rows.offsets[node];
  if (std::ranges::all_of(rows.weights, [](double weight) { return weight == 1; })) {
    rows.weights = Buffer<double>();
  }
  return rows;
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

Graph::Graph(EdgeList edges) : kind_(edges.kind) {
  validate(edges);
  std::vector<Entry> entries;
  for (std::size_t edge = 0; edge < edges.from.size(); ++edge) {
    const double weight = edges.weights.empty() ? 1.0 : edges.weights[edge];
    if (edges.from[edge] == edges.to[edge]) {
      loops_.resize(edges.node_count);
      loops_[edges.from[edge]] += weight;
    } else {
      entries.emplace_back(edges.from[edge], edges.to[edge], weight);
    }
  }
  if (kind_ == GraphKind::directed) arcs_ = compress(edges.node_count, entries);
  for (std::size_t entry = entries.size(); entry-- > 0;) {
    const auto [from, to, weight] = entries[entry];
    entries.emplace_back(to, from, weight);
  }
  links_ = compress(edges.node_count, std::move(entries));
  sides_ = std::move(edges.sides);
  for_each_edge([&](NodeId, NodeId, double weight) {
    ++edge_count_;
    is_signed_ = is_signed_ || weight < 0;
  });
}

}  // namespace spinodal
