#include "frontend/results/report.hpp"

#include <algorithm>
#include <cmath>

#include "frontend/experiments.hpp"
#include "frontend/results/report_partition.hpp"
#include "report/colours.hpp"
#include "report/page.hpp"
#include "report/picture.hpp"

namespace spinodal {
namespace {

constexpr std::size_t most_report_rows = 4000;

template <class Keep>
Table rows_where(const Table& table, Keep keep) {
  Table kept;
  const auto filter = [&]<class Cells>(const Cells& all) {
    std::conditional_t<std::is_same_v<Cells, NodeNames>, Table::Texts, Cells> some;
    for (NodeId row = 0; row < all.size(); ++row) {
      if (keep(row)) some.emplace_back(all[row]);
    }
    return Table::Cells(std::move(some));
  };
  for (const Table::Column& column : table.columns()) {
    kept.add(column.name, std::visit(filter, column.cells));
  }
  return kept;
}

/// Every change of the best energy, and evenly spaced rows between them.
Table thinned_trace(const Table& trace) {
  if (trace.row_count() <= most_report_rows) return trace;
  const auto column = std::ranges::find(trace.columns(), "energy", &Table::Column::name);
  const auto& energy = std::get<Table::Reals>(column->cells);
  const std::size_t stride = energy.size() / most_report_rows + 1;
  return rows_where(trace, [&](std::size_t row) {
    return row % stride == 0 || row + 1 == energy.size() || energy[row] != energy[row - 1];
  });
}

Json first_rows(const Table& table) {
  return rows_summary(rows_where(table, [](std::size_t row) { return row < most_report_rows; }));
}

Json graph_traits(const Graph& graph) {
  bool is_weighted = false;
  graph.for_each_edge([&](NodeId, NodeId, double weight) { is_weighted |= std::abs(weight) != 1; });
  return Json().set("is_weighted", is_weighted).set("is_signed", graph.is_signed());
}

/// The words of the options that were given and can change the result.
Json given_options(const OptionSet& options) {
  Json words = Json::array();
  for (const Option& option : options.all()) {
    const bool only_writes = option.path == Option::Path::output_table ||
                             option.path == Option::Path::report || option.group == "Output";
    if (only_writes || option.is_positional || option.name == "threads") continue;
    for (const std::string& value : option.given) {
      if (!option.is_flag()) {
        words.push_back("--" + option.name).push_back(value);
      } else if (value == "true") {
        words.push_back("--" + option.name);
      } else if (!option.negation.empty()) {
        words.push_back("--" + option.negation);
      }
    }
  }
  return words;
}

}  // namespace

void add_report_option(OptionSet& options) {
  options.group("Output");
  options.output_table("report", "Write an HTML page of pictures and charts, which works offline")
      .path = Option::Path::report;
}

std::string report_page(const Outcome& outcome, const OptionSet& options) {
  const ReportSubject& subject = outcome.subject;
  Json data = subject.partition.empty() ? Json() : partition_report(*outcome.network, subject);
  data.set("summary", outcome.summary)
      .set("text", outcome.text)
      .set("given", given_options(options))
      .set("colours", report::distinct_colours(report::most_drawn_blocks))
      .set("rows", first_rows(subject.rows))
      .set("row_count", subject.rows.row_count());
  if (outcome.network) data.set("graph", graph_traits(outcome.network->graph));
  for (const auto& [name, table] : outcome.extra_tables) {
    if (name == "trace") data.set(name, rows_summary(thinned_trace(table)));
    if (name == "paired") data.set(name, first_rows(table));
  }
  return report::page_with(data.merge(subject.data).dump());
}

}  // namespace spinodal
