#include "spinodal/scan.hpp"

#include <format>
#include <ranges>

#include "commands/commands.hpp"
#include "frontend/options/option_groups.hpp"
#include "frontend/results/report.hpp"
#include "frontend/results/results.hpp"
#include "frontend/results/scale_results.hpp"
#include "frontend/results/warnings.hpp"
#include "frontend/words.hpp"

namespace spinodal {
namespace {

struct ScanSettings {
  GraphSource graph;
  ScanOptions scan;
};

void declare_scan(OptionSet& options, ScanSettings& settings) {
  add_graph_options(options, settings.graph);
  options.group("Model");
  options.number("from", "G", settings.scan.from, at_least(0),
                 "The lowest resolution (default 0.25; with --null constant, times the density)");
  options.number("to", "G", settings.scan.to, above(0), "The highest (default 4, likewise)");
  add_null_options(options, settings.scan.model);
  add_budget_options(options, settings.scan.budget);
  options.group("Tables");
  options.output_table("write-partitions", "Write each node's community in every range");
  options.output_table("write-advised", "Write the partition that describes the graph best");
  options.output_table("widest", "Write the partition of the widest plateau");
  options.output_table("nesting", "Write how the plateaus' communities nest").without_names();
  add_report_option(options);
}

Table range_table(const std::vector<ScanRange>& ranges) {
  const auto plateau = [](const ScanRange& range) {
    return range.plateau ? static_cast<std::int64_t>(*range.plateau) : Table::undefined_integer;
  };
  Table table;
  table.add("from", cells(ranges, &ScanRange::from))
      .add("to", cells(ranges, &ScanRange::to))
      .add("communities", cells(ranges, &ScanRange::communities))
      .add("modularity", cells(ranges, &ScanRange::modularity))
      .add("plateau", cells(ranges, plateau))
      .add("intercept", cells(ranges, &ScanRange::intercept))
      .add("slope", cells(ranges, &ScanRange::slope))
      .add("range", cells(std::views::iota(0UZ, ranges.size()), std::identity()))
      .add("description_length", cells(ranges, &ScanRange::description_length));
  return table;
}

Table range_partition_table(const Network& network, const std::vector<ScanRange>& ranges) {
  std::vector<Table::Column> columns;
  columns.reserve(ranges.size());
  for (std::size_t index = 0; index < ranges.size(); ++index) {
    columns.push_back(
        {std::format("range_{}", index), cells(ranges[index].partition, std::identity())});
  }
  return node_table(network, std::move(columns));
}

Table nesting_table(const std::vector<Plateau>& plateaus) {
  struct Row : Nesting {
    std::size_t plateau;
    std::size_t community;
  };
  std::vector<Row> rows;
  for (std::size_t plateau = 0; plateau < plateaus.size(); ++plateau) {
    const std::vector<Nesting>& nesting = plateaus[plateau].nesting;
    for (std::size_t community = 0; community < nesting.size(); ++community) {
      rows.push_back({nesting[community], plateau, community});
    }
  }
  Table table;
  table.add("plateau", cells(rows, &Row::plateau))
      .add("community", cells(rows, &Row::community))
      .add("size", cells(rows, &Row::size))
      .add("parent", cells(rows, &Row::parent))
      .add("shared", cells(rows, &Row::shared));
  return table;
}

void describe_plateaus(const Scan& result, Outcome& outcome) {
  Json list = Json::array();
  for (const Plateau& plateau : result.plateaus) {
    const ScanRange& range = result.ranges[plateau.range];
    outcome.text += std::format(
        "plateau {}: {:.4g} to {:.4g}, {}, Q = {}, {:.1f} bits{}\n", list.size(), plateau.from,
        plateau.to, counted(range.communities, "community"), decimals(range.modularity),
        range.description_length,
        plateau.nested ? std::format(", {:.0f}% nested in the one before", 100 * *plateau.nested)
                       : "");
    list.push_back(Json()
                       .set("from", plateau.from)
                       .set("to", plateau.to)
                       .set("width", plateau.width)
                       .set("resolution", plateau.resolution)
                       .set("range", plateau.range)
                       .set("communities", range.communities)
                       .set("modularity", range.modularity)
                       .set("description_length", range.description_length)
                       .set("nested", plateau.nested));
  }
  outcome.summary.set("plateaus", std::move(list)).set("widest_plateau", result.widest);
  outcome.text +=
      result.widest
          ? std::format("the widest is plateau {}, at resolution {:.4g}\n", *result.widest,
                        result.plateaus[*result.widest].resolution)
          : "no plateau found, so the partition of highest modularity stands in for the widest\n";
}

/// Why the advice may not hold, or nothing if it is clear.
std::string doubt_about_advice(const Scan& result) {
  const ScaleChoice& advice = result.advice;
  if (!advice.supported()) return "no partition in this span describes it better than chance";
  if (advice.rival) return "different partitions describe it about equally well";
  if (!result.ranges[result.advised_range].plateau) return "the advised range is on no plateau";
  return {};
}

void describe_advice(const Scan& result, Outcome& outcome) {
  const std::string doubt = doubt_about_advice(result);
  outcome.summary.set("advised_range", result.advised_range)
      .merge(scale_summary(result.advice))
      .set("scale.clear", doubt.empty());
  outcome.text +=
      std::format("advised: range {}, {}, at {}", result.advised_range,
                  counted(result.advice.communities, "community"), scale_text(result.advice));
  if (!doubt.empty()) outcome.text += std::format("the graph has no clear scale: {}\n", doubt);
  const auto is_last = result.advised_range + 1 == result.ranges.size();
  if (result.advice.supported() && (result.advised_range == 0 || is_last)) {
    outcome.text += "that range ends the span; detect --resolution auto also looks beyond it\n";
  }
}

Table range_communities(const Network& network, const ScanRange& range) {
  return node_table(network, {{"community", cells(range.partition, std::identity())}});
}

Outcome run_scan(ScanSettings& settings, Job& job) {
  const Network& network = job.read_network(settings.graph);
  ScanOptions& options = settings.scan;
  options.run = job.start_search();
  const Scan result = scan(network.graph, options);
  options.from = result.ranges.front().from;
  options.to = result.ranges.back().to;

  Outcome outcome{.table = range_table(result.ranges)};
  outcome.summary.set("model", model_name(network.graph, options.model))
      .set("ranges", result.ranges.size())
      .set("work", result.work)
      .set("stopped_by", stop_name(result.stopped_by))
      .set("seconds.solve", result.seconds);
  outcome.text = std::format("{} from resolution {:.6g} to {:.6g}\n",
                             counted(result.ranges.size(), "range"), *options.from, *options.to);
  describe_plateaus(result, outcome);
  describe_advice(result, outcome);
  job.warn(scan_warning(network, result));
  outcome.subject.partition = result.ranges[result.advised_range].partition;
  outcome.extra_tables["write-advised"] =
      range_communities(network, result.ranges[result.advised_range]);
  outcome.extra_tables["widest"] = range_communities(network, result.ranges[result.chosen_range]);
  outcome.text += work_text(result.stopped_by, result.seconds, result.work);
  outcome.extra_tables["nesting"] = nesting_table(result.plateaus);
  outcome.subject.rows = outcome.table;
  if (job.given("write-partitions")) {
    outcome.extra_tables["write-partitions"] = range_partition_table(network, result.ranges);
  }
  return outcome;
}

}  // namespace

Command scan_command() {
  return {{.name = "scan",
           .purpose = "Find the best partition at every resolution, and the stable ones",
           .examples = {{"A row for each range of resolutions", "data/karate.edges"},
                        {"A wider span, keeping the advised partition",
                         "data/lesmis.csv --from 0.1 --to 10 --write-advised best.tsv"}}},
          declare_scan,
          run_scan};
}

}  // namespace spinodal
