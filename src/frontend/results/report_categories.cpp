#include "frontend/results/report_categories.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>

#include "frontend/results/explanations.hpp"
#include "frontend/results/report_values.hpp"
#include "graph/labels.hpp"
#include "spinodal/explain.hpp"

namespace spinodal {
namespace {

constexpr std::size_t most_shown_categories = 4;
constexpr std::size_t most_category_values = 20'000;
constexpr Label most_confusion_groups = 30;
constexpr double enrichment_alpha = 0.05;

using Dominant = std::optional<DominantValue>;

struct JudgedCategory : NodeCategory {
  std::vector<Dominant> dominant{};
  /// The nodes that have their community's significant value, beyond those that would by chance.
  double explained = 0;
};

bool is_enriched(const Dominant& value) {
  return value && value->p_adjusted <= enrichment_alpha;
}

JudgedCategory judged_category(NodeCategory category, const Partition& communities) {
  JudgedCategory judged{std::move(category)};
  judged.dominant = dominant_values(communities, judged.values.labels);
  for (const Dominant& value : judged.dominant) {
    if (is_enriched(value)) judged.explained += value->count * (1 - 1 / value->enrichment);
  }
  return judged;
}

std::vector<JudgedCategory> shown_categories(const Network& network, const NodeLabels& truth,
                                             const Partition& communities) {
  std::vector<JudgedCategory> shown;
  std::string truth_name = "known group";
  for (NodeCategory& category : node_categories(network)) {
    if (category.values.labels == truth.labels && category.values.texts == truth.texts) {
      truth_name = category.name;
    } else {
      shown.push_back(judged_category(std::move(category), communities));
    }
  }
  std::ranges::stable_sort(shown, std::greater(), &JudgedCategory::explained);
  if (!truth.labels.empty()) {
    shown.insert(shown.begin(), judged_category({truth_name, truth}, communities));
  }
  std::erase_if(shown, [](const JudgedCategory& category) {
    return category.values.texts.size() > most_category_values;
  });
  shown.resize(std::min(shown.size(), most_shown_categories));
  return shown;
}

Json dominant_columns(std::span<const Dominant> found) {
  const auto figure = [&](double DominantValue::* member) {
    return column_of(found, [&](const Dominant& value) {
      return value ? Json(with_digits(*value.*member, 3)) : Json();
    });
  };
  const auto label = [](const Dominant& value) { return value ? Json(value->value) : Json(); };
  Json columns;
  columns.set("value", column_of(found, label))
      .set("share", figure(&DominantValue::share))
      .set("enrichment", figure(&DominantValue::enrichment))
      .set("p", figure(&DominantValue::p_adjusted))
      .set("is_enriched", column_of(found, is_enriched));
  return columns;
}

/// The labels of the largest known groups, largest first.
std::vector<Label> largest_groups(const NodeLabels& truth) {
  std::vector<NodeId> sizes(truth.texts.size());
  for (const Label label : truth.labels) {
    if (label != no_label) ++sizes[label];
  }
  std::vector<Label> largest(sizes.size());
  std::ranges::iota(largest, Label{0});
  std::ranges::stable_sort(largest, std::greater(), [&](Label label) { return sizes[label]; });
  largest.resize(std::min<std::size_t>(largest.size(), most_confusion_groups));
  return largest;
}

}  // namespace

Json category_report(const Network& network, const NodeLabels& truth, const Partition& communities,
                     Label listed_communities, std::span<const NodeId> listed_nodes) {
  return column_of(shown_categories(network, truth, communities), [&](const auto& category) {
    const auto value_of = [&](NodeId node) {
      const Label label = category.values.labels[node];
      return label == no_label ? Json() : Json(label);
    };
    Json entry;
    entry.set("name", shown_name(category.name))
        .set("texts", column_of(category.values.texts, shown_name))
        .set("values", column_of(listed_nodes, value_of))
        .set("dominant", dominant_columns(std::span(category.dominant).first(listed_communities)));
    return entry;
  });
}

Json confusion_report(const NodeLabels& truth, const Partition& communities) {
  const std::vector<Label> groups = largest_groups(truth);
  std::vector<std::size_t> column_of_group(truth.texts.size(), groups.size());
  for (std::size_t column = 0; column < groups.size(); ++column) {
    column_of_group[groups[column]] = column;
  }
  const Label last_row = std::min(label_bound(communities), most_confusion_groups);
  std::vector counts(last_row + 1, std::vector<NodeId>(groups.size() + 1));
  for (const auto [community, group] : std::views::zip(communities, truth.labels)) {
    if (group != no_label) ++counts[std::min(community, last_row)][column_of_group[group]];
  }
  const auto name_of_group = [&](Label group) { return shown_name(truth.texts[group]); };
  return Json().set("groups", column_of(groups, name_of_group)).set("counts", counts);
}

}  // namespace spinodal
