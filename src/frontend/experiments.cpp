#include "frontend/experiments.hpp"

#include <format>

#include "frontend/words.hpp"
#include "igraph/baselines.hpp"
#include "spinodal/errors.hpp"
#include "text/join.hpp"

namespace spinodal {

std::vector<bench::Detector> all_detectors() {
  std::vector<bench::Detector> detectors;
  for (const auto& [word, method] : method_words())
    detectors.push_back({std::string(word), method});
  detectors.push_back({"auto", SolveOptions{}.method, true});
  for (const std::string& name : baseline_names()) detectors.push_back({name});
  return detectors;
}

bench::Detector find_detector(std::string_view name) {
  std::vector<std::string> names;
  for (const bench::Detector& detector : all_detectors()) {
    if (detector.name == name) return detector;
    names.push_back(detector.name);
  }
  throw UsageError(std::format("there is no method '{}'; there are {}", name, joined(names, ", ")));
}

void add_generator_options(OptionSet& options, GenerateOptions& generator) {
  options
      .choice("kind", generator.kind,
              {{"lfr", Generator::lfr}, {"planted", Generator::planted}, {"ring", Generator::ring}},
              "Power laws, equal groups, or a ring of cliques")
      .positional()
      .required();
  options.group("Graph");
  options.number("nodes", "N", generator.nodes, at_least(2), "(default: 1000; ring: 30 cliques)");
  options.number("degree", "D", generator.degree, above(0),
                 "The mean (default: 20); a ring has cliques of D + 1 nodes (default: 5)");
  options.number("mixing", "MU", generator.mixing, {0, 1},
                 "The share of edges between communities (default: 0.3)");
  options.number("groups", "K", generator.groups, at_least(1),
                 "Of a planted graph (default: nodes / 100; 1 for a random graph) or a ring");
  options.number("ratio", "R", generator.ratio, at_least(0),
                 "p_out / p_in of a planted graph, in place of --mixing");
  options.group("LFR");
  options.number("max-degree", "D", generator.max_degree, at_least(1),
                 "(default: 2.5 times the mean)");
  options.number("min-size", "N", generator.min_size, at_least(1),
                 "Of a community (default: the mean degree, or 10)");
  options.number("max-size", "N", generator.max_size, at_least(1),
                 "Of a community (default: twice the largest degree, or 50)");
  options.number("degree-exponent", "X", generator.degree_exponent, at_least(0), "(default: 2)");
  options.number("size-exponent", "X", generator.size_exponent, at_least(0), "(default: 1)");
}

std::shared_ptr<const Network> numbered_network(EdgeList edges) {
  NodeNames names = NodeNames::numbered(edges.node_count);
  return std::make_shared<Network>(Network{Graph(std::move(edges)), std::move(names)});
}

void add_rounded_table_options(OptionSet& options, std::vector<std::string>& scores) {
  options.group("Output");
  options
      .output_table("write-table", "Write a rounded table of means and deviations, as .md or .tex")
      .without_names();
  options
      .list("table-scores", "A,B,...", scores,
            "Its scores (default: communities,modularity,ami,seconds)")
      .only_if([&options] { return options.given("write-table"); }, "with --write-table");
  options.add_check([&scores](const OptionSet&) {
    for (const std::string& score : scores) {
      if (bench::find_measure(score) != nullptr) continue;
      const auto name = [](const bench::MeasureField& field) {
        return std::string_view(field.name);
      };
      throw UsageError(
          std::format("--table-scores has no score '{}'; there are {}", score,
                      joined(bench::measure_fields | std::views::transform(name), ", ")));
    }
  });
}

Json rows_summary(const Table& table) {
  Json rows = Json::array();
  for (NodeId row = 0; row < table.row_count(); ++row) {
    const auto cell_of = [row]<class Cells>(const Cells& column) {
      if constexpr (std::is_same_v<Cells, Table::Integers>) {
        if (column[row] == Table::undefined_integer) return Json();
      }
      return Json(column[row]);
    };
    Json object;
    for (const Table::Column& column : table.columns()) {
      object.set(column.name, std::visit(cell_of, column.cells));
    }
    rows.push_back(std::move(object));
  }
  return rows;
}

}  // namespace spinodal
