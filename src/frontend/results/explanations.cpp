#include "frontend/results/explanations.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "frontend/results/results.hpp"
#include "io/stream/text.hpp"
#include "spinodal/explain.hpp"
#include "text/join.hpp"

namespace spinodal {
namespace {

bool holds_measurements(std::span<const std::string> texts) {
  std::size_t numbers = 0;
  bool has_fraction = false;
  for (const std::string& text : texts) {
    const std::optional<double> number = io::to_number(text);
    if (!number) continue;
    ++numbers;
    has_fraction |= *number != std::floor(*number);
  }
  // A column of numbers may have a word such as NA in it.
  return has_fraction && numbers + 1 >= texts.size();
}

bool sorts_into_groups(const NodeLabels& values) {
  constexpr std::size_t least_mean_size = 2;
  const std::size_t labelled =
      values.labels.size() - static_cast<std::size_t>(std::ranges::count(values.labels, no_label));
  return values.texts.size() > 1 && least_mean_size * values.texts.size() <= labelled &&
         !holds_measurements(values.texts);
}

void add_category_columns(Table& table, const Partition& partition, std::span<const Label> rows,
                          const NodeCategory& category) {
  const auto found = dominant_values(partition, category.values.labels);
  const auto figure = [&](double DominantValue::* member) {
    return cells(rows, [&](Label label) {
      return found[label] ? *found[label].*member : Table::undefined_real;
    });
  };
  const auto value = [&](Label label) {
    return found[label] ? category.values.texts[found[label]->value] : "";
  };
  table.add(category.name + "_dominant", cells(rows, value))
      .add(category.name + "_dominant_share", figure(&DominantValue::share))
      .add(category.name + "_enrichment", figure(&DominantValue::enrichment))
      .add(category.name + "_p", figure(&DominantValue::p))
      .add(category.name + "_p_adjusted", figure(&DominantValue::p_adjusted));
}

}  // namespace

std::vector<NodeCategory> node_categories(const Network& network) {
  std::vector<NodeCategory> categories;
  for (const Attributes::Key& key : network.node_attributes.keys) {
    if (key.name.empty()) continue;
    NodeLabels values = attribute_labels(network, key.name);
    if (sorts_into_groups(values)) categories.push_back({key.name, std::move(values)});
  }
  return categories;
}

Table role_table(const Network& network, const Partition& partition,
                 std::span<const std::string> label_texts) {
  const std::vector<NodeRole> roles = node_roles(network.graph, partition);
  const auto text_of_label = [&](Label label) -> std::string_view { return label_texts[label]; };
  std::vector<Table::Column> columns;
  columns.emplace_back("community", cells(partition, text_of_label));
  columns.emplace_back("participation", cells(roles, &NodeRole::participation));
  columns.emplace_back("within_z", cells(roles, &NodeRole::within_z));
  columns.emplace_back("inside_share", cells(roles, &NodeRole::inside_share));
  columns.emplace_back("role",
                       cells(roles, [](const NodeRole& node) { return role_name(node.role); }));
  columns.emplace_back("strength", cells(roles, &NodeRole::strength));
  if (network.graph.is_signed()) {
    columns.emplace_back("negative_participation", cells(roles, &NodeRole::negative_participation));
  }
  return node_table(network, std::move(columns));
}

void add_member_columns(Table& table, const Network& network, const Partition& partition,
                        std::span<const Label> rows, std::span<const NodeCategory> categories) {
  const auto best = best_linked(network.graph, partition);
  const auto name = [&](NodeId node) { return network.names[node]; };
  table.add("best_linked", cells(rows, [&](Label label) {
              return joined(best[label] | std::views::transform(name), "; ");
            }));
  for (const NodeCategory& category : categories) {
    add_category_columns(table, partition, rows, category);
  }
}

Network community_network(const Graph& graph, const Partition& partition,
                          std::span<const std::string> label_texts) {
  TextList names;
  for (const std::string& text : label_texts) names.push_back(text);
  return {community_graph(graph, partition), NodeNames(std::move(names))};
}

Table named_edge_table(const Network& network) {
  Table::Texts sources;
  Table::Texts targets;
  Table::Reals weights;
  network.graph.for_each_edge([&](NodeId from, NodeId to, double weight) {
    sources.emplace_back(network.names[from]);
    targets.emplace_back(network.names[to]);
    weights.push_back(weight);
  });
  Table table;
  table.add("source", std::move(sources))
      .add("target", std::move(targets))
      .add("weight", std::move(weights));
  return table;
}

Table stacked(std::span<const Table> tables) {
  Table all;
  for (auto [place, column] : std::views::enumerate(tables.front().columns())) {
    const auto stack = [&]<class Cells>(Cells cells) {
      if constexpr (!std::is_same_v<Cells, NodeNames>) {
        for (const Table& table : tables.subspan(1))
          cells.append_range(std::get<Cells>(table.columns().begin()[place].cells));
      }
      return Table::Cells(std::move(cells));
    };
    all.add(column.name, std::visit(stack, column.cells));
  }
  return all;
}

}  // namespace spinodal
