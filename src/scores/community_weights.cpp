#include "scores/community_weights.hpp"

#include <numeric>

#include "graph/row_tasks.hpp"
#include "tasks/parallel.hpp"

namespace spinodal {
namespace {

/// Neither loop branches on a label, which would be mispredicted at every boundary link.
void split_row(const Adjacency& links, std::span<const Label> labels, NodeId node, double* parts) {
  const Label own = labels[node];
  if (!links.weighted()) {
    std::size_t inside = 0;
    for (const NodeId other : links.neighbours(node)) inside += labels[other] == own ? 1U : 0U;
    parts[0] = static_cast<double>(inside);
    parts[1] = static_cast<double>(links.degree(node) - inside);
    return;
  }
  double inside = 0;
  double outside = 0;
  links.for_each_link(node, [&](NodeId other, double weight) {
    const double kept = weight * static_cast<double>(labels[other] == own);
    inside += kept;
    outside += weight - kept;
  });
  parts[0] = inside;
  parts[1] = outside;
}

}  // namespace

std::vector<CommunityWeight> community_weights(const Adjacency& links,
                                               std::span<const Label> labels, Label label_count) {
  // Threads do the work for each link; the sums over nodes are then taken in one fixed order.
  Buffer<double> parts(2 * labels.size());
  parallel_ranges(links.node_count(), rows_per_task(links), [&](NodeId begin, NodeId end) {
    for (NodeId node = begin; node < end; ++node) {
      split_row(links, labels, node, &parts[std::size_t{2} * node]);
    }
  });
  std::vector<CommunityWeight> weights(label_count);
  for (std::size_t node = 0; node < labels.size(); ++node) {
    weights[labels[node]].inner += parts[2 * node] / 2;
    weights[labels[node]].cut += parts[2 * node + 1];
  }
  return weights;
}

std::vector<CommunityWeight> weights_with_loops(const Graph& graph, std::span<const Label> labels,
                                                Label label_count) {
  std::vector<CommunityWeight> weights = community_weights(graph.links(), labels, label_count);
  for (NodeId node = 0; node < labels.size(); ++node)
    weights[labels[node]].inner += graph.loop(node);
  return weights;
}

Adjacency positive_links(const Adjacency& links) {
  const auto for_each_positive = [&](const auto& visit) {
    parallel_ranges(links.node_count(), rows_per_task(links), [&](NodeId begin, NodeId end) {
      for (NodeId node = begin; node < end; ++node) {
        links.for_each_link(node, [&](NodeId other, double weight) {
          if (weight > 0) visit(std::size_t{node}, other, weight);
        });
      }
    });
  };
  // Counted two places up: filling then advances each offset into its final place.
  Adjacency positive;
  positive.offsets.assign(links.offsets.size() + 1, 0);
  for_each_positive([&](std::size_t node, NodeId, double) { ++positive.offsets[node + 2]; });
  std::partial_sum(positive.offsets.begin(), positive.offsets.end(), positive.offsets.begin());
  positive.targets.resize(positive.offsets.back());
  positive.weights.resize(positive.offsets.back());
  positive.offsets.pop_back();
  for_each_positive([&](std::size_t node, NodeId other, double weight) {
    const std::size_t entry = positive.offsets[node + 1]++;
    positive.targets[entry] = other;
    positive.weights[entry] = weight;
  });
  return positive;
}

}  // namespace spinodal
