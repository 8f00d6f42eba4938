#include "frontend/results/layer_results.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <map>
#include <ranges>
#include <set>
#include <utility>

#include "frontend/results/results.hpp"
#include "frontend/words.hpp"
#include "spinodal/layers.hpp"
#include "text/join.hpp"

namespace spinodal {
namespace {

/// In the order of CommunityEvent::Kind.
constexpr std::array<std::string_view, 4> event_words{"birth", "death", "merge", "split"};

/// A drawing of the flow has room for no more.
constexpr std::size_t most_drawn_slices = 40;
constexpr std::size_t most_drawn_in_a_slice = 16;

Table flexibility_table(const Network& network, const Partition& partition,
                        std::span<const std::optional<double>> shares) {
  const Layers& layers = *network.graph.layers();
  std::vector<NodeId> nodes;
  TextList names;
  for (NodeId node = 0; node < layers.node_count(); ++node) {
    if (layers.copies_of(node).empty()) continue;
    nodes.push_back(node);
    names.push_back(network.node_names[node]);
  }
  const auto communities = [&](NodeId node) {
    std::set<Label> labels;
    for (const NodeId copy : layers.copies_of(node)) labels.insert(partition[copy]);
    return labels.size();
  };
  Table table;
  table.add("node", NodeNames(std::move(names)))
      .add("flexibility", cells(nodes, [&](NodeId node) { return shares[node]; }))
      .add("layers", cells(nodes, [&](NodeId node) { return layers.copies_of(node).size(); }))
      .add("communities", cells(nodes, communities));
  if (network.graph.kind() == GraphKind::bipartite) {
    table.add("side", cells(nodes, [&](NodeId node) {
                return network.graph.side(layers.copies_of(node)[0]);
              }));
  }
  return table;
}

std::optional<double> mean_flexibility(std::span<const std::optional<double>> shares) {
  double sum = 0;
  double count = 0;
  for (const std::optional<double>& share : shares) {
    sum += share.value_or(0);
    count += share ? 1 : 0;
  }
  return count > 0 ? std::optional(sum / count) : std::nullopt;
}

Table event_table(const Network& network, std::span<const CommunityEvent> events,
                  std::span<const std::string> label_names) {
  const auto labels = [&](Label CommunityEvent::* field) {
    return spinodal::label_cells(
        events | std::views::transform(field) | std::ranges::to<Partition>(), label_names);
  };
  Table table;
  table
      .add("layer",
           cells(events,
                 [&](const CommunityEvent& event) { return network.layer_names[event.slice]; }))
      .add("event", cells(events,
                          [](const CommunityEvent& event) {
                            return event_words.at(static_cast<std::size_t>(event.kind));
                          }))
      .add("community", labels(&CommunityEvent::community))
      .add("other", labels(&CommunityEvent::other))
      .add("size", cells(events, &CommunityEvent::size));
  return table;
}

/// The largest communities of a slice, each with its size.
std::map<Label, NodeId> drawn_communities(const Layers& slices, LayerId slice,
                                          const Partition& partition) {
  std::map<Label, NodeId> sizes;
  for (NodeId copy = slices.begin(slice); copy < slices.end(slice); ++copy)
    ++sizes[partition[copy]];
  std::vector<std::pair<Label, NodeId>> ranked(std::from_range, sizes);
  std::ranges::stable_sort(ranked, std::greater(), &std::pair<Label, NodeId>::second);
  return {std::from_range, ranked | std::views::take(most_drawn_in_a_slice)};
}

/// Evenly spaced slices, each with its communities and the nodes that they take from those of the
/// slice drawn before. The label -1 stands for all the communities that are too small to draw.
Json flow_report(const Network& network, const Partition& partition) {
  const Layers& slices = *network.graph.layers();
  const std::size_t count = std::min<std::size_t>(slices.count(), most_drawn_slices);
  const auto drawn = [&](const std::map<Label, NodeId>& shown, NodeId copy) {
    return shown.contains(partition[copy]) ? std::int64_t{partition[copy]} : -1;
  };
  Json columns = Json::array();
  std::map<Label, NodeId> shown_before;
  LayerId before = 0;
  for (std::size_t place = 0; place < count; ++place) {
    const auto slice =
        static_cast<LayerId>(place * (slices.count() - 1) / std::max(1UZ, count - 1));
    std::map<Label, NodeId> shown = drawn_communities(slices, slice, partition);
    std::map<std::int64_t, NodeId> sizes;
    std::map<std::pair<std::int64_t, std::int64_t>, NodeId> flows;
    for (NodeId copy = slices.begin(slice); copy < slices.end(slice); ++copy) {
      ++sizes[drawn(shown, copy)];
      const NodeId earlier = place > 0 ? slices.copy_in(before, slices.node_of(copy)) : no_node;
      if (earlier != no_node) ++flows[{drawn(shown_before, earlier), drawn(shown, copy)}];
    }
    Json bars = Json::array();
    for (const auto& [group, size] : sizes)
      bars.push_back(Json().set("group", group).set("size", size));
    Json bands = Json::array();
    for (const auto& [ends, size] : flows) {
      bands.push_back(Json().set("from", ends.first).set("to", ends.second).set("size", size));
    }
    columns.push_back(
        Json().set("name", network.layer_names[slice]).set("bars", bars).set("bands", bands));
    shown_before = std::move(shown);
    before = slice;
  }
  return columns;
}

}  // namespace

void settle_coupling(Job& job, const Graph& graph, Model& model) {
  if (graph.layers() == nullptr) return;
  std::string text;
  if (job.chooses_coupling()) {
    model.coupling = choose_coupling(graph, {.model = model, .run = job.start_search()});
    text = std::format("coupling {:.4g}, at which the communities best predict hidden edges\n",
                       model.coupling);
  }
  job.preface(
      Json().set("coupling", std::isinf(model.coupling) ? Json("inf") : Json(model.coupling)),
      text);
}

void report_layers(const Job& job, const Network& network, const Partition& partition,
                   std::span<const std::string> label_names, Outcome& outcome) {
  const Layers* layers = network.graph.layers();
  if (layers == nullptr) return;
  const std::vector<std::optional<double>> shares = flexibility(*layers, partition);
  if (job.given("write-flexibility")) {
    outcome.extra_tables["write-flexibility"] = flexibility_table(network, partition, shares);
  }
  outcome.summary.set("flexibility", mean_flexibility(shares));
  outcome.text += "mean flexibility " + decimals(mean_flexibility(shares));
  if (layers->ordered()) {
    const std::vector<CommunityEvent> events = community_events(*layers, partition);
    outcome.extra_tables["write-events"] = event_table(network, events, label_names);
    std::vector<std::string> counts;
    for (const auto [kind, word] : std::views::enumerate(event_words)) {
      const auto count = static_cast<std::size_t>(std::ranges::count(
          events, static_cast<CommunityEvent::Kind>(kind), &CommunityEvent::kind));
      outcome.summary.set(std::format("events.{}s", word), count);
      counts.push_back(counted(count, word));
    }
    outcome.text += "; " + joined(counts, ", ");
    if (job.given("report")) outcome.subject.data.set("flow", flow_report(network, partition));
  }
  outcome.text += "\n";
}

}  // namespace spinodal
