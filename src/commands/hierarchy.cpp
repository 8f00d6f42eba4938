#include "spinodal/hierarchy.hpp"

#include <format>
#include <ranges>
#include <utility>

#include "commands/commands.hpp"
#include "frontend/label_files.hpp"
#include "frontend/options/option_groups.hpp"
#include "frontend/results/report.hpp"
#include "frontend/results/results.hpp"
#include "frontend/results/scale_results.hpp"
#include "frontend/words.hpp"

namespace spinodal {
namespace {

struct HierarchySettings {
  GraphSource graph;
  HierarchyOptions hierarchy;
  std::string truth_file;
};

void declare_hierarchy(OptionSet& options, HierarchySettings& settings) {
  add_graph_options(options, settings.graph);
  options.group("Levels");
  options.number("max-size", "N", settings.hierarchy.max_size, at_least(1),
                 "Split every community of more than N nodes, and no other");
  add_effort_option(options, settings.hierarchy.effort);
  options.output_table("write-tree", "Write a row for each community, with its parent")
      .without_names();
  add_truth_option(options, settings.truth_file);
  add_report_option(options);
}

struct TreeRow {
  std::size_t level = 0;
  Label community = 0;
  std::int64_t parent = Table::undefined_integer;
  NodeId size = 0;
  bool repeats_parent = false;
};

/// Level after level, so that the first rows are the top of the tree.
std::vector<TreeRow> tree_rows(const std::vector<Level>& levels) {
  std::vector<TreeRow> rows;
  std::size_t first = 0;
  for (std::size_t depth = 0; depth < levels.size(); ++depth) {
    const std::size_t first_above = std::exchange(first, rows.size());
    for (Label community = 0; community < levels[depth].communities; ++community)
      rows.push_back({depth + 1, community});
    for (const auto [node, community] : std::views::enumerate(levels[depth].partition)) {
      TreeRow& row = rows[first + community];
      ++row.size;
      if (depth == 0) continue;
      const Label parent = levels[depth - 1].partition[static_cast<NodeId>(node)];
      row.parent = parent;
      row.repeats_parent = row.size == rows[first_above + parent].size;
    }
  }
  return rows;
}

Table tree_table(const std::vector<TreeRow>& rows) {
  Table table;
  table.add("level", cells(rows, &TreeRow::level))
      .add("community", cells(rows, &TreeRow::community))
      .add("parent", cells(rows, &TreeRow::parent))
      .add("size", cells(rows, &TreeRow::size));
  return table;
}

void describe_levels(const Hierarchy& result, const Partition& truth, Outcome& outcome) {
  Json list = Json::array();
  for (const Level& level : result.levels) {
    Json entry = Json()
                     .set("level", list.size() + 1)
                     .set("communities", level.communities)
                     .set("largest", level.largest)
                     .set("modularity", level.modularity);
    outcome.text += std::format("level {}: {} of up to {}, Q = {}\n", list.size() + 1,
                                counted(level.communities, "community"),
                                counted(level.largest, "node"), decimals(level.modularity));
    if (!truth.empty()) {
      const Agreement match = agreement(level.partition, truth);
      entry.set("agreement", agreement_summary(match));
      outcome.text += std::format("  against the truth: {}\n", agreement_text(match));
    }
    list.push_back(std::move(entry));
  }
  outcome.summary.set("levels", std::move(list));
}

Outcome run_hierarchy(HierarchySettings& settings, Job& job) {
  const Network& network = job.read_network(settings.graph);
  const Partition truth = read_truth(job, network, settings.truth_file);
  settings.hierarchy.run = job.start_search();
  const Hierarchy result = hierarchy(network.graph, settings.hierarchy);

  std::vector<Table::Column> columns;
  columns.reserve(result.levels.size());
  for (const Level& level : result.levels) {
    columns.push_back(
        {std::format("level_{}", columns.size() + 1), cells(level.partition, std::identity())});
  }
  Outcome outcome{.table = node_table(network, std::move(columns))};
  describe_levels(result, truth, outcome);
  outcome.summary.set("scale.supported", result.supported)
      .set("stopped_by", stop_name(result.stopped_by))
      .set("seconds.solve", result.seconds);
  outcome.text += result.stopped_by == StopReason::interrupt
                      ? "interrupted: levels may be missing, and leaves too large\n"
                      : std::format("solved in {:.3f} s\n", result.seconds);
  if (result.supported == false) warn_of_no_scale(job, network.graph);
  outcome.subject.partition = result.levels.front().partition;
  std::vector<TreeRow> rows = tree_rows(result.levels);
  outcome.extra_tables["write-tree"] = tree_table(rows);
  std::erase_if(rows, std::mem_fn(&TreeRow::repeats_parent));
  outcome.subject.rows = tree_table(rows);
  return outcome;
}

}  // namespace

Command hierarchy_command() {
  return {{.name = "hierarchy",
           .purpose = "Find communities within communities",
           .output = MainOutput::nodes,
           .examples = {{"A row a node, and a column a level", "data/lesmis.csv"},
                        {"Split until no group has more than ten nodes, with a picture",
                         "data/lesmis.csv --max-size 10 --report levels.html"}}},
          declare_hierarchy,
          run_hierarchy};
}

}  // namespace spinodal
