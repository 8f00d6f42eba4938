#include "frontend/results/results.hpp"

#include <algorithm>
#include <format>

#include "frontend/words.hpp"
#include "model/null_models.hpp"
#include "spinodal/layers.hpp"
#include "text/numbers.hpp"

namespace spinodal {
namespace {

/// Calls visit(summary key, field) for each score of a partition.
template <class Visit>
void for_each_score(bool is_signed, Visit&& visit) {
  visit("communities", [](const Scores& scores) { return scores.communities.size(); });
  visit("energy", &Scores::energy);
  visit("modularity", &Scores::modularity);
  visit("modularity_at_resolution", &Scores::modularity_at_resolution);
  visit("coverage", &Scores::coverage);
  visit("conductance.mean", &Scores::mean_conductance);
  visit("conductance.max", &Scores::max_conductance);
  visit("normalized_cut", &Scores::normalized_cut);
  visit("disconnected", &Scores::disconnected);
  if (!is_signed) return;
  visit("frustration", &Scores::frustration);
  visit("asymmetric_modularity", &Scores::asymmetric_modularity);
}

template <class Visit>
void for_each_agreement_score(Visit&& visit) {
  visit("nmi", &Agreement::nmi);
  visit("ami", &Agreement::ami);
  visit("ari", &Agreement::ari);
  visit("vi", &Agreement::vi);
  visit("mutual_information", &Agreement::mutual_information);
  visit("entropy_first", &Agreement::entropy_first);
  visit("entropy_second", &Agreement::entropy_second);
  visit("first_given_second", &Agreement::first_given_second);
  visit("second_given_first", &Agreement::second_given_first);
  visit("size_divergence", &Agreement::size_divergence);
  visit("nodes", &Agreement::nodes);
}

}  // namespace

Table::Cells label_cells(const Partition& partition, std::span<const std::string> labels) {
  if (labels.empty()) {
    return cells(partition, [](Label label) {
      return label == no_label ? Table::undefined_integer : std::int64_t{label};
    });
  }
  return cells(partition, [&](Label label) {
    return label == no_label ? std::string_view() : std::string_view(labels[label]);
  });
}

Table node_table(const Network& network, std::vector<Table::Column> columns) {
  Table table;
  table.add("node", network.names);
  if (const Layers* layers = network.graph.layers()) {
    Table::Texts names;
    names.reserve(layers->copy_count());
    for (LayerId layer = 0; layer < layers->count(); ++layer) {
      names.resize(layers->end(layer), std::string(network.layer_names[layer]));
    }
    table.add("layer", std::move(names));
  }
  for (Table::Column& column : columns) table.add(std::move(column.name), std::move(column.cells));
  if (network.graph.kind() == GraphKind::bipartite) {
    Table::Integers sides(network.graph.node_count());
    for (NodeId node = 0; node < sides.size(); ++node) sides[node] = network.graph.side(node);
    table.add("side", std::move(sides));
  }
  return table;
}

Table trace_table(std::span<const TracePoint> trace) {
  Table table;
  table.add("seconds", cells(trace, &TracePoint::seconds))
      .add("work", cells(trace, &TracePoint::work))
      .add("energy", cells(trace, &TracePoint::energy));
  return table;
}

Json scores_summary(const Scores& scores) {
  Json summary;
  for_each_score(scores.frustration.has_value(), [&](std::string_view key, auto field) {
    summary.set(key, std::invoke(field, scores));
  });
  return summary;
}

void add_score_columns(Table& table, std::span<const Scores> rows) {
  for_each_score(!rows.empty() && rows.front().frustration, [&](std::string name, auto field) {
    std::ranges::replace(name, '.', '_');
    table.add(std::move(name), cells(rows, field));
  });
}

std::string scores_text(const Scores& scores, const Model& model) {
  std::string text = counted(scores.communities.size(), "community");
  if (scores.disconnected > 0) text += std::format(" ({} disconnected)", scores.disconnected);
  text += ", modularity Q = " + decimals(scores.modularity);
  if (gives_modularity(model) && model.resolution != 1) {
    text += std::format(" ({} at resolution {})", decimals(scores.modularity_at_resolution),
                        real_text(model.resolution));
  }
  if (scores.asymmetric_modularity)
    text += ", asymmetric Q* = " + decimals(scores.asymmetric_modularity);
  return text + std::format(", energy H = {:.8g}", scores.energy);
}

Json agreement_summary(const Agreement& agreement) {
  Json summary;
  for_each_agreement_score(
      [&](std::string_view key, auto field) { summary.set(key, agreement.*field); });
  return summary;
}

void add_agreement_columns(Table& table, std::span<const Agreement> rows) {
  for_each_agreement_score(
      [&](const std::string& name, auto field) { table.add(name, cells(rows, field)); });
}

std::string agreement_text(const Agreement& agreement) {
  return std::format("NMI {}, AMI {}, ARI {}", decimals(agreement.nmi), decimals(agreement.ami),
                     decimals(agreement.ari));
}

}  // namespace spinodal
