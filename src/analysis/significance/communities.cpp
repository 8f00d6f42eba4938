#include "analysis/significance/communities.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numbers>

#include "analysis/significance/max_entropy.hpp"
#include "graph/labels.hpp"
#include "scores/community_weights.hpp"
#include "scores/second_heaviest.hpp"
#include "tasks/parallel.hpp"

namespace spinodal {
namespace {

/// ln(n C(n, size)) for each community: a search chooses the size, and then a set of that size.
std::vector<double> log_choices(const Partition& partition) {
  const auto nodes = static_cast<double>(partition.size());
  std::vector<NodeId> sizes(label_bound(partition));
  for (const Label label : partition) ++sizes[label];
  std::vector<double> by_size{std::log(nodes)};
  std::vector<double> logs;
  logs.reserve(sizes.size());
  for (const NodeId size : sizes) {
    while (by_size.size() <= size) {
      const auto chosen = static_cast<double>(by_size.size() - 1);
      by_size.push_back(by_size.back() + std::log((nodes - chosen) / (chosen + 1)));
    }
    logs.push_back(by_size[size]);
  }
  return logs;
}

/// The weight of the arcs that start in a community, that end in it, and that do both.
struct ArcMargins {
  double out = 0;
  double in = 0;
  double inner = 0;

  /// The G-test of "starts inside" against "ends inside", on the side of too much inner weight.
  [[nodiscard]] double evidence(double total) const {
    if (!(inner / total > out / total * (in / total))) return 0;
    const auto cell = [total](double weight, double row, double column) {
      return std::min({weight, row, column}) > 0
                 ? weight * std::log(weight / row * (total / column))
                 : 0;
    };
    return (cell(inner, out, in) + cell(out - inner, out, total - in) +
            cell(in - inner, total - out, in) +
            cell(total - out - in + inner, total - out, total - in)) /
           total;
  }
};

/// The most that one link of each node counts for: its second heaviest, or else the graph's
/// lightest. The ends of one heavy link would outshine every group, in the random graphs too.
std::vector<double> link_weight_caps(const Graph& graph) {
  double lightest = std::numeric_limits<double>::infinity();
  graph.for_each_edge([&](NodeId from, NodeId to, double weight) {
    if (from != to && weight > 0) lightest = std::min(lightest, weight);
  });
  std::vector<double> caps(graph.node_count());
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    SecondHeaviest second;
    graph.links().for_each_link(node, [&](NodeId, double weight) { second.add(weight); });
    caps[node] = std::max(lightest, second.weight());
  }
  return caps;
}

}  // namespace

std::vector<double> prominences(const Graph& graph, const Partition& partition) {
  const Label count = label_bound(partition);
  std::vector<ArcMargins> margins(count);
  double total = 0;
  const auto add_arc = [&](Label from, Label to, double weight) {
    margins[from].out += weight;
    margins[to].in += weight;
    if (from == to) margins[from].inner += weight;
    total += weight;
  };
  const std::vector<double> caps = link_weight_caps(graph);
  graph.for_each_edge([&](NodeId from, NodeId to, double weight) {
    if (from == to || weight < 0) return;
    weight = std::min({weight, caps[from], caps[to]});
    add_arc(partition[from], partition[to], weight);
    if (graph.kind() == GraphKind::undirected) add_arc(partition[to], partition[from], weight);
  });
  std::vector<double> values = log_choices(partition);
  for (Label community = 0; community < count; ++community) {
    values[community] = total > 0 ? margins[community].evidence(total) / values[community] : 0;
  }
  return values;
}

std::vector<CommunitySignificance> link_chances(const Graph& graph, const Partition& partition,
                                                const Random& streams) {
  Adjacency links = positive_links(graph.links());
  links.weights = {};
  const MaxEntropyNull null(graph, links);
  const Members members(partition, label_bound(partition));
  const auto counts = community_weights(links, partition, members.label_count());
  const std::vector<double> choices = log_choices(partition);
  std::vector<CommunitySignificance> communities(members.label_count());
  // Many small communities pose the same question, which is answered once.
  using Question = std::pair<std::uint64_t, std::vector<PairGroup>>;
  std::map<Question, std::size_t> numbers;
  std::vector<const Question*> questions;
  std::vector<std::size_t> number_of(communities.size());
  for (Label label = 0; label < communities.size(); ++label) {
    const auto inner = static_cast<std::uint64_t>(counts[label].inner);
    const auto [entry, is_new] =
        numbers.try_emplace({inner, null.pairs_among(members.of(label))}, questions.size());
    if (is_new) questions.push_back(&entry->first);
    number_of[label] = entry->second;
  }
  std::vector<LogChance> tails(questions.size());
  parallel_for(questions.size(), [&](std::size_t index) {
    tails[index] =
        link_tail(questions[index]->second, questions[index]->first, streams.stream(index));
  });
  for (std::size_t index = 0; index < communities.size(); ++index) {
    CommunitySignificance& community = communities[index];
    community.links = questions[number_of[index]]->first;
    community.expected_links = expected_links(questions[number_of[index]]->second);
    community.fixed = tails[number_of[index]];
    community.log10_p = std::min(0.0, community.fixed.log10 + choices[index] / std::numbers::ln10);
  }
  return communities;
}

}  // namespace spinodal
