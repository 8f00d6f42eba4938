#include "report/picture.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <map>

#include "graph/contract.hpp"
#include "graph/subgraph.hpp"
#include "tasks/random.hpp"

namespace spinodal::report {
namespace {

constexpr std::size_t most_node_links = 15000;
constexpr std::size_t most_block_links = 900;
constexpr std::size_t most_inner_nodes = 500;
constexpr std::size_t most_inner_links = 3000;
constexpr std::size_t most_inner_links_in_all = 300'000;

/// The links among the first `count` nodes. When they exceed the budget, each node keeps an equal
/// number of its heaviest, so that none is left looking isolated.
Picture heaviest_links(const Adjacency& links, NodeId count, std::size_t budget) {
  std::vector<std::vector<Link>> rows(count);
  Picture picture;
  for (NodeId node = 0; node < count; ++node) {
    links.for_each_link(node, [&](NodeId other, double weight) {
      if (other >= count || weight == 0) return;
      rows[node].push_back({std::min(node, other), std::max(node, other), weight});
      if (node < other) ++picture.link_count;
    });
  }
  std::map<std::pair<NodeId, NodeId>, double> kept;
  Random random(0);
  for (std::vector<Link>& row : rows) {
    if (picture.link_count > budget && row.size() > budget / count) {
      // Otherwise ties would make hubs of the first nodes.
      random.shuffle(row);
      std::ranges::stable_sort(row, {}, [](const Link& link) { return -std::abs(link.weight); });
      row.resize(budget / count);
    }
    for (const Link& link : row) kept[{link.from, link.to}] = link.weight;
  }
  for (const auto& [ends, weight] : kept) {
    picture.links.push_back({ends.first, ends.second, weight});
  }
  return picture;
}

/// Areas follow the amounts, from a least radius that can still be seen and pointed at.
std::vector<Disc> discs_for(const std::vector<double>& amounts, double least, double most) {
  const double largest = std::max(1.0, std::ranges::max(amounts));
  std::vector<Disc> discs;
  discs.reserve(amounts.size());
  for (const double amount : amounts) {
    discs.push_back({std::max(least, most * std::sqrt(amount / largest))});
  }
  return discs;
}

}  // namespace

Picture draw_nodes(const Adjacency& links, const Partition& groups) {
  assert(links.node_count() <= most_drawn_nodes);
  Picture picture = heaviest_links(links, links.node_count(), most_node_links);
  std::vector<double> degrees(links.node_count());
  for (NodeId node = 0; node < degrees.size(); ++node) {
    degrees[node] = static_cast<double>(links.degree(node));
  }
  picture.discs = discs_for(degrees, 4, 12);
  place_in_groups(picture.discs, picture.links, groups);
  return picture;
}

Picture draw_blocks(const Adjacency& links, const Partition& blocks, const Partition& sides) {
  const Label block_count = label_bound(blocks);
  const Label drawn = std::min(block_count, most_drawn_blocks);
  Picture picture = heaviest_links(contract(links, blocks, block_count), drawn, most_block_links);
  std::vector<double> sizes(drawn);
  Partition block_sides(drawn);
  for (NodeId node = 0; node < blocks.size(); ++node) {
    if (blocks[node] >= drawn) continue;
    ++sizes[blocks[node]];
    if (!sides.empty()) block_sides[blocks[node]] = sides[node];
  }
  picture.discs = discs_for(sizes, 3, std::clamp(200 / std::sqrt(drawn), 18.0, 36.0));
  if (sides.empty()) {
    place(picture.discs, picture.links);
  } else {
    place_in_groups(picture.discs, picture.links, block_sides);
  }
  return picture;
}

std::vector<InnerLinks> links_within(const Adjacency& links,
                                     std::span<const std::vector<NodeId>> communities,
                                     std::size_t quota) {
  const auto left_out = static_cast<Label>(communities.size());
  Partition parts(links.node_count(), left_out);
  std::vector<NodeId> places(links.node_count());
  for (Label part = 0; part < left_out; ++part) {
    const std::size_t drawn = std::min({communities[part].size(), quota, most_inner_nodes});
    for (NodeId place = 0; place < drawn; ++place) {
      parts[communities[part][place]] = part;
      places[communities[part][place]] = place;
    }
  }
  const Subgraphs subgraphs(links, parts, left_out + 1);
  std::vector<InnerLinks> all;
  std::size_t spent = 0;
  for (Label part = 0; part < left_out && spent < most_inner_links_in_all; ++part) {
    const std::span<const NodeId> nodes = subgraphs.nodes(part);
    Picture inner =
        heaviest_links(subgraphs.links(part), static_cast<NodeId>(nodes.size()), most_inner_links);
    for (Link& link : inner.links) {
      link = {places[nodes[link.from]], places[nodes[link.to]], link.weight};
    }
    spent += inner.links.size();
    all.push_back({nodes.size(), std::move(inner.links), inner.link_count});
  }
  return all;
}

}  // namespace spinodal::report
