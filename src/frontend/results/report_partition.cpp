#include "frontend/results/report_partition.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "cuts/side_blocks.hpp"
#include "graph/labels.hpp"
#include "report/picture.hpp"
#include "spinodal/scores.hpp"

namespace spinodal {
namespace {

constexpr std::size_t most_listed_communities = 1500;

/// Long names are cut, between UTF-8 characters, to bound the size of the page.
std::string shown_name(std::string_view name) {
  std::size_t end = 200;
  if (name.size() <= end) return std::string(name);
  while (end > 0 && (name[end] & 0xC0) == 0x80) --end;
  return std::string(name.substr(0, end)) + "…";
}

/// The first `count` of the nodes in rising order of the key.
template <class Key>
std::vector<NodeId> lowest_nodes(std::span<const NodeId> nodes, std::size_t count, Key key) {
  std::vector<NodeId> lowest(std::min(count, nodes.size()));
  const auto rank = [&](NodeId node) { return std::pair(key(node), node); };
  std::ranges::partial_sort_copy(nodes, lowest, {}, rank, rank);
  return lowest;
}

/// The names of the best linked.
Json hub_names(const Network& network, std::span<const NodeId> nodes) {
  const Adjacency& links = network.graph.links();
  const auto strangers = [&](NodeId node) { return links.node_count() - links.degree(node); };
  Json names = Json::array();
  for (const NodeId hub : lowest_nodes(nodes, 4, strangers)) {
    names.push_back(shown_name(network.names[hub]));
  }
  return names;
}

/// Calls describe(i) for the facts about disc i.
template <class Describe>
Json picture_report(const report::Picture& picture, Describe describe) {
  const auto rounded = [](double length) { return std::round(10 * length) / 10; };
  Json discs = Json::array();
  for (const report::Disc& disc : picture.discs) {
    discs.push_back(describe(static_cast<NodeId>(discs.size()))
                        .set("x", rounded(disc.x))
                        .set("y", rounded(disc.y))
                        .set("radius", rounded(disc.radius)));
  }
  Json links = Json::array();
  for (const report::Link& link : picture.links) {
    links.push_back(Json::array().push_back(link.from).push_back(link.to).push_back(link.weight));
  }
  return Json().set("discs", discs).set("links", links).set("link_count", picture.link_count);
}

Json node_picture(const Network& network, const ReportSubject& subject) {
  const Graph& graph = network.graph;
  const auto describe = [&](NodeId node) {
    Json disc;
    disc.set("name", shown_name(network.names[node]))
        .set("group", subject.partition[node])
        .set("degree", graph.links().degree(node));
    if (graph.kind() == GraphKind::bipartite) disc.set("side", graph.side(node));
    if (!subject.confidence.empty()) disc.set("confidence", subject.confidence[node]);
    return disc;
  };
  return picture_report(report::draw_nodes(graph.links(), subject.partition), describe);
}

Json block_picture(const Network& network, const ReportSubject& subject) {
  // Two discs would say nothing of a cut.
  const Partition blocks =
      subject.is_cut ? blocks_of_cut(network.graph, subject.partition, report::most_drawn_blocks)
                     : number_by_size(subject.partition);
  const Members members(blocks, label_bound(blocks));
  const auto describe = [&](Label block) {
    const std::span<const NodeId> nodes = members.of(block);
    return Json()
        .set("group", subject.partition[nodes.front()])
        .set("size", nodes.size())
        .set("hubs", hub_names(network, nodes));
  };
  const Partition sides = subject.is_cut ? subject.partition : Partition();
  return picture_report(report::draw_blocks(network.graph.links(), blocks, sides), describe)
      .set("block_count", members.label_count());
}

Json community_list(const Network& network, const ReportSubject& subject, const Members& members,
                    std::span<const CommunityScores> communities) {
  Json list = Json::array();
  for (const CommunityScores& community : communities) {
    if (list.size() == most_listed_communities) break;
    const Label label = community.label;
    list.push_back(Json()
                       .set("group", label)
                       .set("name", subject.labels.empty() ? std::to_string(label)
                                                           : shown_name(subject.labels[label]))
                       .set("size", community.size)
                       .set("inner", community.inner)
                       .set("cut", community.cut)
                       .set("conductance", community.conductance)
                       .set("hubs", hub_names(network, members.of(label))));
  }
  return list;
}

/// Each size and how many communities have it, largest first.
Json size_counts(std::span<const CommunityScores> communities) {
  std::map<NodeId, std::size_t, std::greater<>> counts;
  for (const CommunityScores& community : communities) ++counts[community.size];
  Json list = Json::array();
  for (const auto& [size, count] : counts) {
    list.push_back(Json().set("size", size).set("count", count));
  }
  return list;
}

Json confidence_report(const Network& network, const ReportSubject& subject,
                       std::span<const NodeId> nodes) {
  constexpr std::size_t bins = 20;
  constexpr std::size_t listed = 12;
  std::vector<std::size_t> histogram(bins);
  for (const double confidence : subject.confidence) {
    ++histogram[std::min(bins - 1, static_cast<std::size_t>(confidence * bins))];
  }
  const auto confidence_of = [&](NodeId node) { return subject.confidence[node]; };
  Json least_sure = Json::array();
  for (const NodeId node : lowest_nodes(nodes, listed, confidence_of)) {
    least_sure.push_back(Json()
                             .set("name", shown_name(network.names[node]))
                             .set("group", subject.partition[node])
                             .set("confidence", confidence_of(node)));
  }
  return Json().set("histogram", histogram).set("least_sure", least_sure);
}

}  // namespace

Json partition_report(const Network& network, const ReportSubject& subject) {
  // Sizes, cuts and conductances are the same in every model.
  const Scores scores = score(network.graph, subject.partition);
  const Members members(subject.partition, label_bound(subject.partition));
  const bool is_small = network.graph.node_count() <= report::most_drawn_nodes;
  Json data;
  data.set("picture", is_small ? node_picture(network, subject) : block_picture(network, subject))
      .set("communities", community_list(network, subject, members, scores.communities))
      .set("sizes", size_counts(scores.communities));
  if (!subject.confidence.empty()) {
    data.set("confidence", confidence_report(network, subject, members.all()));
  }
  return data;
}

}  // namespace spinodal
