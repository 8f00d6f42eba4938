#include "frontend/results/report_partition.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

#include "cuts/side_blocks.hpp"
#include "frontend/results/report_categories.hpp"
#include "frontend/results/report_members.hpp"
#include "frontend/results/report_values.hpp"
#include "graph/contract.hpp"
#include "graph/labels.hpp"
#include "report/matrix.hpp"
#include "report/picture.hpp"
#include "spinodal/explain.hpp"
#include "spinodal/scores.hpp"

namespace spinodal {
namespace {

constexpr Label most_listed_communities = 50'000;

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
  return Json()
      .set("discs", discs)
      .set("links", link_list(picture.links))
      .set("link_count", picture.link_count);
}

/// A graph this small has all its nodes listed.
Json node_picture(const Graph& graph, const Partition& partition, std::span<const NodeId> listed) {
  std::vector<std::size_t> rows(listed.size());
  for (std::size_t row = 0; row < listed.size(); ++row) rows[listed[row]] = row;
  return picture_report(report::draw_nodes(graph.links(), partition),
                        [&](NodeId node) { return Json().set("member", rows[node]); });
}

Json block_picture(const Network& network, const ReportSubject& subject, const Partition& ranks) {
  // Two discs would say nothing of a cut.
  const Partition blocks =
      subject.is_cut ? blocks_of_cut(network.graph, subject.partition, report::most_drawn_blocks)
                     : ranks;
  const Members members(blocks, label_bound(blocks));
  const auto hubs = best_linked(network.graph, blocks);
  const auto name = [&](NodeId node) { return shown_name(network.names[node]); };
  const auto describe = [&](Label block) {
    return Json()
        .set("group", subject.partition[hubs[block].front()])
        .set("size", members.of(block).size())
        .set("hubs", column_of(hubs[block], name));
  };
  const Partition sides = subject.is_cut ? subject.partition : Partition();
  return picture_report(report::draw_blocks(network.graph.links(), blocks, sides), describe)
      .set("block_count", members.label_count());
}

Json matrix_report(const report::OrderedMatrix& matrix) {
  const auto axis = [](const report::MatrixAxis& each) {
    return Json()
        .set("nodes", each.nodes)
        .set("nodes_per_cell", each.nodes_per_cell)
        .set("cells", each.cells)
        .set("block_ends", each.block_ends);
  };
  const auto shade = [](double mean) { return mean == 0 ? Json(0) : Json(with_digits(mean, 2)); };
  return Json()
      .set("rows", axis(matrix.rows))
      .set("columns", axis(matrix.columns))
      .set("cells", column_of(matrix.cells, shade))
      .set("blocks", matrix.blocks);
}

Json community_columns(const ReportSubject& subject, std::span<const CommunityScores> communities,
                       std::size_t quota) {
  const auto name = [&](const CommunityScores& each) {
    return subject.labels.empty() ? std::to_string(each.label)
                                  : shown_name(subject.labels[each.label]);
  };
  const auto listed = [&](const CommunityScores& each) {
    return std::min<std::size_t>(each.size, quota);
  };
  Json columns;
  columns.set("group", column_of(communities, &CommunityScores::label))
      .set("name", column_of(communities, name))
      .set("size", column_of(communities, &CommunityScores::size))
      .set("listed", column_of(communities, listed))
      .set("inner", column_of(communities, &CommunityScores::inner))
      .set("cut", column_of(communities, &CommunityScores::cut))
      .set("conductance", column_of(communities, &CommunityScores::conductance));
  if (subject.confidence.empty()) return columns;
  std::vector<double> sums(label_bound(subject.partition));
  for (const auto [label, confidence] : std::views::zip(subject.partition, subject.confidence)) {
    sums[label] += confidence;
  }
  const auto mean = [&](const CommunityScores& each) { return sums[each.label] / each.size; };
  columns.set("confidence", column_of(communities, mean));
  return columns;
}

/// For each of the larger communities, its heaviest links to the listed ones.
Json closest_report(const Graph& graph, const Partition& ranks, Label listed_count) {
  constexpr Label most_communities = 3000;
  constexpr std::size_t most_neighbours = 8;
  const Adjacency between = contract(graph.links(), ranks, label_bound(ranks));
  const auto closest = [&](Label rank) {
    std::vector<report::Link> links;
    between.for_each_link(rank, [&](Label other, double weight) {
      if (other < listed_count && weight > 0) links.push_back({rank, other, weight});
    });
    std::ranges::sort(links, {}, [](const auto& link) { return std::pair(-link.weight, link.to); });
    Json rows = Json::array();
    for (const report::Link& link : links | std::views::take(most_neighbours)) {
      rows.push_back(Json().set("rank", link.to).set("weight", link.weight));
    }
    return rows;
  };
  return column_of(std::views::iota(Label{0}, std::min(listed_count, most_communities)), closest);
}

/// Each size and how many communities have it, largest first.
Json size_counts(std::span<const CommunityScores> communities) {
  std::map<NodeId, std::size_t, std::greater<>> counts;
  for (const CommunityScores& community : communities) ++counts[community.size];
  return column_of(counts, [](const auto& entry) {
    return Json().set("size", entry.first).set("count", entry.second);
  });
}

Json confidence_report(const Network& network, const ReportSubject& subject) {
  constexpr std::size_t bins = 20;
  constexpr NodeId listed = 12;
  std::vector<std::size_t> histogram(bins);
  for (const double confidence : subject.confidence) {
    ++histogram[std::min(bins - 1, static_cast<std::size_t>(confidence * bins))];
  }
  const NodeId node_count = network.graph.node_count();
  std::vector<NodeId> least_sure(std::min(listed, node_count));
  const auto rank = [&](NodeId node) { return std::pair(subject.confidence[node], node); };
  std::ranges::partial_sort_copy(std::views::iota(NodeId{0}, node_count), least_sure, {}, rank,
                                 rank);
  const auto describe = [&](NodeId node) {
    return Json()
        .set("name", shown_name(network.names[node]))
        .set("group", subject.partition[node])
        .set("confidence", subject.confidence[node]);
  };
  return Json().set("histogram", histogram).set("least_sure", column_of(least_sure, describe));
}

}  // namespace

Json partition_report(const Network& network, const ReportSubject& subject) {
  const Graph& graph = network.graph;
  // A community's rank is its place among the scores, and in every list of the page.
  const Partition ranks = number_by_size(subject.partition);
  // Sizes, cuts and conductances are the same in every model.
  const Scores scores = score(graph, subject.partition);
  const std::vector<std::vector<NodeId>> members = best_linked(graph, ranks, graph.node_count());
  const Label listed_count = std::min(label_bound(ranks), most_listed_communities);
  const Communities communities = std::span(members).first(listed_count);
  const std::size_t quota = member_quota(network.names, communities);
  std::vector<NodeId> listed;
  for (const auto& nodes : communities) listed.append_range(nodes | std::views::take(quota));

  Json data;
  data.set("picture", graph.node_count() <= report::most_drawn_nodes
                          ? node_picture(graph, subject.partition, listed)
                          : block_picture(network, subject, ranks))
      .set("matrix", matrix_report(report::order_matrix(graph, members)))
      .set("community_columns",
           community_columns(subject, std::span(scores.communities).first(listed_count), quota))
      .set("sizes", size_counts(scores.communities))
      .set("closest", closest_report(graph, ranks, listed_count))
      .set("members", member_columns(network, ranks, subject.confidence, listed))
      .set("inner_links", inner_link_report(graph, communities, quota))
      .set("categories", category_report(network, subject.truth, ranks, listed_count, listed));
  if (!subject.truth.labels.empty()) data.set("confusion", confusion_report(subject.truth, ranks));
  if (!subject.confidence.empty()) data.set("confidence", confidence_report(network, subject));
  return data;
}

}  // namespace spinodal
