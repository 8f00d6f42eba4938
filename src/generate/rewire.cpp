// Suppose that each pair of nodes draws its class of link independently, at odds that are a product
// of one factor for each end. Then all graphs with the same counts at each node are equally likely,
// and a test against them is exact. Poisson counts, independent weights, random signs and any
// amount of reciprocity all have that form.
#include "generate/rewire.hpp"

#include <algorithm>
#include <ranges>

namespace spinodal {
namespace generators {
namespace {

/// A few weights say more about a node's neighbours than about the node, so each level is taken as
/// if the node had this many more links of the mean weight.
constexpr double links_at_mean_level = 20;

/// The logarithm of each class's mean weight. The class stands in for the weight, so that no trade
/// changes a node's level. Of m links, the heaviest and the lightest sqrt(m) count as the next one:
/// a few outliers say nothing of their ends, and to keep those ends apart raises false alarms.
std::vector<double> class_levels(const ClassifiedLinks& links) {
  std::vector<double> levels;
  std::vector<double> of_links;
  for (const LinkClass& each : links.classes) {
    const auto dyads = std::span(links.dyads).subspan(each.begin, each.size());
    double weight = 0;
    for (const Dyad& dyad : dyads) weight += std::abs(dyad.forward);
    levels.push_back(std::log(weight / static_cast<double>(dyads.size())));
    of_links.insert(of_links.end(), dyads.size(), levels.back());
  }
  std::ranges::sort(of_links);
  const std::size_t outliers =
      std::min(static_cast<std::size_t>(std::sqrt(of_links.size())), (of_links.size() - 1) / 2);
  for (double& level : levels) {
    level = std::clamp(level, of_links[outliers], of_links[of_links.size() - 1 - outliers]);
  }
  return levels;
}

}  // namespace

AssortativityGuard::AssortativityGuard(const ClassifiedLinks& links, NodeId node_count) {
  if (links.classes.size() < 2) return;
  std::vector<double> levels(node_count);
  std::vector<double> degrees(node_count);
  double mean = 0;
  const auto ends = 2 * static_cast<double>(links.dyads.size());
  for (const auto [each, level] : std::views::zip(links.classes, class_levels(links))) {
    for (const Dyad& dyad : std::span(links.dyads).subspan(each.begin, each.size())) {
      for (const NodeId node : {dyad.from, dyad.to}) {
        levels[node] += level;
        ++degrees[node];
        mean += level / ends;
      }
    }
  }
  double variance = 0;
  for (auto [level, degree] : std::views::zip(levels, degrees)) {
    level = (level - degree * mean) / (degree + links_at_mean_level);
    variance += degree * level * level / ends;
  }
  if (variance < 1e-12) return;
  levels_ = std::move(levels);
  // One trade changes the sum by about twice the variance.
  tolerance_ = 8 * variance;
  // The levels are only estimates, and what they miss still creeps up. To make up for that, the aim
  // is lower than the first value by one standard deviation of such a sum.
  nearest_ = drift_ = variance * std::sqrt(ends / 2);
}

LinkFrame::LinkFrame(const Graph& graph, const ClassifiedLinks& links)
    : two_sided(graph.kind() == GraphKind::bipartite) {
  std::vector<bool> linked(graph.node_count());
  for (const Dyad& dyad : links.dyads) linked[dyad.from] = linked[dyad.to] = true;
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    if (!linked[node]) continue;
    if (!two_sided || graph.side(node) == 0) rows.push_back(node);
    if (!two_sided || graph.side(node) == 1) columns.push_back(node);
  }
  // Long rows have more to trade.
  if (rows.size() > columns.size()) std::swap(rows, columns);
}

}  // namespace generators

Rewiring::Rewiring(const Graph& graph)
    : graph_(&graph),
      links_(generators::classify_links(graph)),
      frame_(graph, links_),
      guard_(links_, graph.node_count()) {}

Graph Rewiring::draw(Task& task) const {
  generators::ClassifiedLinks links = links_;
  const auto count = static_cast<double>(links.dyads.size());
  const double pairs =
      static_cast<double>(frame_.rows.size() * frame_.columns.size()) / (frame_.two_sided ? 1 : 2);
  // Small graphs refuse more trades, and can afford more passes. Too few would leave some of the
  // graph's structure in its rewirings, which costs power but raises no false alarm.
  const auto passes = [](double size) {
    return static_cast<unsigned>(std::clamp(4e5 / (size + 1), 5.0, 30.0));
  };
  if (count > pairs / 10) {
    trade_cells(links, frame_, guard_, passes(pairs), task);
  } else {
    trade_ends(links, graph_->node_count(), guard_, passes(4 * count), task);
  }

  const Graph& graph = *graph_;
  EdgeList edges{.node_count = graph.node_count(), .kind = graph.kind()};
  edges.from.reserve(graph.edge_count());
  edges.to.reserve(graph.edge_count());
  for (const generators::Dyad& dyad : links.dyads) {
    edges.add(dyad.from, dyad.to, dyad.forward);
    if (graph.kind() == GraphKind::directed && dyad.backward != 0) {
      edges.add(dyad.to, dyad.from, dyad.backward);
    }
  }
  links = {};
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    if (graph.loop(node) != 0) edges.add(node, node, graph.loop(node));
    if (frame_.two_sided) edges.sides.push_back(static_cast<std::uint8_t>(graph.side(node)));
  }
  task.deadline.abandon_if_passed();
  return Graph(std::move(edges));
}

}  // namespace spinodal
