#include "python/results.hpp"

#include <pybind11/stl.h>

#include <charconv>
#include <variant>

#include "report/thumbnail.hpp"

namespace spinodal::python {
namespace {

namespace py = pybind11;

template <class T>
py::object to_numpy(const std::vector<T>& values, const char* type) {
  const py::bytearray bytes(reinterpret_cast<const char*>(values.data()),
                            values.size() * sizeof(T));
  return py::module_::import("numpy").attr("frombuffer")(bytes, type);
}

struct ColumnToPython {
  bool numbered;

  py::object operator()(const Table::Integers& cells) const {
    if (std::ranges::count(cells, Table::undefined_integer) == 0) return to_numpy(cells, "int64");
    py::list list;
    for (const std::int64_t cell : cells) {
      list.append(cell == Table::undefined_integer ? py::none() : py::cast(cell));
    }
    return py::object(std::move(list));
  }
  py::object operator()(const Table::Reals& cells) const { return to_numpy(cells, "float64"); }
  py::object operator()(const Table::Booleans& cells) const { return py::cast(cells); }
  py::object operator()(const Table::Texts& cells) const { return py::cast(cells); }
  py::object operator()(const NodeNames& names) const {
    if (!numbered) {
      py::list list;
      for (NodeId node = 0; node < names.size(); ++node) list.append(names[node]);
      return py::object(std::move(list));
    }
    Table::Integers numbers(names.size());
    for (NodeId node = 0; node < names.size(); ++node) {
      std::from_chars(names[node].data(), names[node].data() + names[node].size(), numbers[node]);
    }
    return to_numpy(numbers, "int64");
  }
};

py::dict to_columns(const Table& table, bool numbered) {
  py::dict columns;
  for (const Table::Column& column : table.columns()) {
    columns[py::str(column.name)] = std::visit(ColumnToPython{numbered}, column.cells);
  }
  return columns;
}

py::dict further_tables(const Found& found) {
  py::dict tables;
  for (const auto& [name, table] : found.outcome.extra_tables) {
    tables[py::str(name)] = to_columns(table, found.numbered);
  }
  return tables;
}

/// One key of the summary, as JSON.
std::optional<std::string> field_of(const Found& found, std::string_view key) {
  const Json& summary = found.outcome.summary;
  return summary.contains(key) ? std::optional(summary[key].dump()) : std::nullopt;
}

/// Any note on names that look alike, and the warnings.
std::vector<std::string> doubts_of(const Found& found) {
  std::vector<std::string> doubts;
  const auto& network = found.outcome.network;
  if (network && !network->report.notes.empty()) {
    if (auto note = look_alike_note(network->distinct_names())) doubts.push_back(std::move(*note));
  }
  const Json warnings = found.outcome.summary["warnings"];
  for (std::size_t index = 0; index < warnings.size(); ++index) {
    doubts.push_back(warnings[std::to_string(index)].text());
  }
  return doubts;
}

std::optional<std::string> picture_of(const Found& found) {
  const Outcome& outcome = found.outcome;
  const Partition& partition = outcome.subject.partition;
  if (!outcome.network || partition.empty() || std::ranges::contains(partition, no_label)) {
    return std::nullopt;
  }
  return report::thumbnail(outcome.network->graph, partition);
}

/// The nodes and edges of the graph that it keeps.
std::size_t kept_size(const Found& found) {
  const auto& network = found.outcome.network;
  return network ? network->graph.node_count() + network->graph.edge_count() : 0;
}

void release_graph(Found& found) {
  found.outcome.network.reset();
  found.outcome.subject = {};
}

}  // namespace

Table edge_table(const Graph& graph, bool with_weights) {
  Table::Integers sources;
  Table::Integers targets;
  Table::Reals weights;
  graph.for_each_edge([&](NodeId from, NodeId to, double weight) {
    if (with_weights) weights.push_back(weight);
    sources.push_back(from);
    targets.push_back(to);
  });
  Table table;
  table.add("source", std::move(sources)).add("target", std::move(targets));
  if (with_weights) table.add("weight", std::move(weights));
  return table;
}

void bind_results(py::module_& module) {
  py::class_<Found>(module, "Found")
      .def("summary", [](const Found& found) { return found.outcome.summary.dump(); })
      .def("field", field_of)
      .def("text", [](const Found& found) { return py::bytes(found.outcome.text); })
      .def("table",
           [](const Found& found) { return to_columns(found.outcome.table, found.numbered); })
      .def("tables", further_tables)
      .def("doubts", doubts_of)
      .def("picture", picture_of)
      .def("graph_size", kept_size)
      .def("release_graph", release_graph);
}

}  // namespace spinodal::python
