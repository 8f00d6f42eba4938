#include "frontend/results/report_members.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "frontend/results/report_values.hpp"
#include "report/picture.hpp"
#include "spinodal/explain.hpp"
#include "spinodal/layers.hpp"

namespace spinodal {
namespace {

constexpr std::size_t most_listed_nodes = 500'000;
constexpr std::size_t most_listed_name_bytes = 8'000'000;

/// Whole numbers take the fewest bytes.
std::int64_t hundredths(double value) {
  return std::llround(100 * value);
}

}  // namespace

std::size_t member_quota(const NodeNames& names, Communities communities) {
  const auto overflows = [&](std::size_t quota) {
    std::size_t nodes = 0;
    std::size_t bytes = 0;
    for (const std::vector<NodeId>& members : communities) {
      for (const NodeId node : members | std::views::take(quota)) {
        bytes += std::min(names[node].size(), most_shown_name_bytes);
        if (++nodes > most_listed_nodes || bytes > most_listed_name_bytes) return true;
      }
    }
    return false;
  };
  const auto quotas = std::views::iota(NodeId{2}, static_cast<NodeId>(communities[0].size() + 1));
  const auto too_high = std::ranges::partition_point(quotas, std::not_fn(overflows));
  return 1 + static_cast<std::size_t>(too_high - quotas.begin());
}

Json member_columns(const Network& network, const Partition& partition,
                    std::span<const double> confidence, std::span<const NodeId> listed) {
  const Graph& graph = network.graph;
  const std::vector<NodeRole> roles = node_roles(graph, partition);
  Json columns;
  const auto add = [&](std::string_view key, auto field) {
    columns.set(key, column_of(listed, field));
  };
  add("name", [&](NodeId node) { return shown_name(network.names[node]); });
  add("degree", [&](NodeId node) { return graph.links().degree(node); });
  add("role", [&](NodeId node) { return std::to_underlying(roles[node].role); });
  if (graph.kind() == GraphKind::bipartite) {
    add("side", [&](NodeId node) { return graph.side(node); });
  }
  if (const Layers* layers = graph.layers()) {
    add("layer", [&](NodeId copy) { return layers->layer_of(copy); });
    columns.set("layer_names",
                column_of(std::views::iota(LayerId{0}, layers->count()),
                          [&](LayerId layer) { return shown_name(network.layer_names[layer]); }));
  }
  add("hundredths.inside_share",
      [&](NodeId node) { return roles[node].inside_share.transform(hundredths); });
  add("hundredths.participation",
      [&](NodeId node) { return hundredths(roles[node].participation); });
  add("hundredths.within_z", [&](NodeId node) { return hundredths(roles[node].within_z); });
  if (!confidence.empty()) {
    add("hundredths.confidence", [&](NodeId node) { return hundredths(confidence[node]); });
  }
  columns.set("role_names",
              column_of(std::views::iota(0, std::to_underlying(Role::kinless_hub) + 1),
                        [](int role) { return role_name(static_cast<Role>(role)); }));
  return columns;
}

Json inner_link_report(const Graph& graph, Communities communities, std::size_t quota) {
  const auto describe = [](const report::InnerLinks& inner) {
    Json entry;
    entry.set("drawn", inner.drawn)
        .set("links", link_list(inner.links))
        .set("link_count", inner.link_count);
    return entry;
  };
  return column_of(report::links_within(graph.links(), communities, quota), describe);
}

}  // namespace spinodal
