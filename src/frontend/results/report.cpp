#include "frontend/results/report.hpp"

#include <algorithm>

#include "frontend/experiments.hpp"
#include "frontend/results/report_partition.hpp"
#include "report/page.hpp"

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

}  // namespace

void add_report_option(OptionSet& options) {
  options.group("Output");
  options.output_table("report", "Write an HTML page of pictures and charts, which works offline")
      .path = Option::Path::report;
}

std::string report_page(const Outcome& outcome, const OptionSet& /*options*/) {
  const ReportSubject& subject = outcome.subject;
  Json data;
  data.set("summary", outcome.summary).set("text", outcome.text);
  if (!subject.partition.empty()) data.merge(partition_report(*outcome.network, subject));
  const auto trace = outcome.extra_tables.find("trace");
  if (trace != outcome.extra_tables.end()) {
    data.set("trace", rows_summary(thinned_trace(trace->second)));
  }
  const auto is_early = [](std::size_t row) { return row < most_report_rows; };
  data.set("rows", rows_summary(rows_where(subject.rows, is_early)))
      .set("row_count", subject.rows.row_count());
  return report::page_with(data.dump());
}

}  // namespace spinodal
