#include "python/lent.hpp"

#include <pybind11/stl.h>

#include <ranges>

#include "frontend/options/option_groups.hpp"
#include "frontend/results/results.hpp"
#include "python/results.hpp"
#include "spinodal/errors.hpp"

namespace spinodal::python {
namespace {

namespace py = pybind11;
using Names = std::vector<std::string>;

/// The array must be contiguous.
template <class T>
std::span<const T> view_of(const py::buffer& array, Loan& loan) {
  const py::buffer_info info = array.request();
  if (info.ndim != 1 || info.itemsize != sizeof(T)) throw py::type_error("wrong kind of array");
  loan.kept.append(array);
  return {static_cast<const T*>(info.ptr), static_cast<std::size_t>(info.size)};
}

/// The function gives a name, whether it is text, and the values, for each attribute.
LentEdges::AttributeSource attribute_source(const std::optional<py::function>& function,
                                            Loan& loan) {
  if (!function) return {};
  loan.kept.append(*function);
  return [handle = py::handle(*function)] {
    using Columns =
        std::vector<std::tuple<std::string, bool, std::vector<std::optional<std::string>>>>;
    const py::gil_scoped_acquire locked;
    std::vector<LentAttribute> attributes;
    for (auto& [name, is_text, values] : handle().cast<Columns>()) {
      attributes.push_back({std::move(name), is_text, std::move(values)});
    }
    return attributes;
  };
}

void lend_edges(Loan& loan, NodeId count, Names names, const py::buffer& from, const py::buffer& to,
                const py::buffer& weights, std::vector<std::uint8_t> sides, bool directed) {
  loan.graph = LentEdges{count,
                         std::move(names),
                         view_of<NodeId>(from, loan),
                         view_of<NodeId>(to, loan),
                         view_of<double>(weights, loan),
                         std::move(sides),
                         directed};
}

void describe_edges(Loan& loan, std::string weight_name, Names notes,
                    const std::optional<py::function>& of_nodes,
                    const std::optional<py::function>& of_edges) {
  auto& edges = std::get<LentEdges>(loan.graph);
  edges.weight_name = std::move(weight_name);
  edges.notes = std::move(notes);
  edges.node_attributes = attribute_source(of_nodes, loan);
  edges.edge_attributes = attribute_source(of_edges, loan);
}

void lend_layers(Loan& loan, Names names, const py::buffer& of_edges, const py::buffer& copy_nodes,
                 const py::buffer& copy_layers, bool in_order) {
  std::get<LentEdges>(loan.graph).layers =
      EdgeLayers{std::move(names),
                 {std::from_range, view_of<std::uint32_t>(of_edges, loan)},
                 {std::from_range, std::views::zip(view_of<NodeId>(copy_nodes, loan),
                                                   view_of<std::uint32_t>(copy_layers, loan))},
                 in_order};
}

void lend_matrix(Loan& loan, NodeId columns, Names names, const py::buffer& offsets,
                 const py::buffer& targets, const py::buffer& weights) {
  loan.graph = LentMatrix{{view_of<std::size_t>(offsets, loan), view_of<NodeId>(targets, loan),
                           view_of<double>(weights, loan)},
                          columns,
                          std::move(names)};
}

void lend_labels(Loan& loan, const std::string& source, LentLabels::Keys keys, Names names,
                 std::vector<std::optional<int>> sides, Names labels, Names layers) {
  loan.labels[source] =
      LentLabels{keys, std::move(names), std::move(sides), std::move(labels), std::move(layers)};
}

NodeLabels read_table_file(const Loan::TableFile& file, const std::string& source,
                           const Network& network, const LabelOptions& options) {
  try {
    return read_labels_with(file.path, network, options);
  } catch (const InputError& error) {
    if (error.file() != file.path) throw;
    throw InputError(source + std::string(error.what()).substr(file.path.size()));
  }
}

InputOptions input_options(const std::map<std::string, OptionValue>& values) {
  InputOptions input;
  OptionSet options;
  add_input_options(options, input);
  for (const auto& [name, value] : values) options.assign(name, value);
  return input;
}

/// The lent graph, or else that of the file, as the tables of its nodes and its edges.
Found read_graph(const Loan& loan, const std::string& path,
                 const std::map<std::string, OptionValue>& values) {
  const InputOptions options = input_options(values);
  const Context context = loan.context();
  const auto network = context.network ? context.network(options)
                                       : std::make_shared<Network>(read_network(path, options));
  if (network->graph.layers() != nullptr) throw InputError(path, 0, "has layers of its own");
  Outcome outcome{.table = node_table(*network, {})};
  outcome.extra_tables["edges"] = edge_table(network->graph, /*with_weights=*/true);
  outcome.summary.set("directed", network->graph.kind() == GraphKind::directed)
      .set("weight", network->report.weight)
      .set("notes", network->report.notes);
  return {std::move(outcome), loan.is_numbered()};
}

}  // namespace

bool Loan::is_numbered() const {
  if (const auto* edges = std::get_if<LentEdges>(&graph)) return edges->names.empty();
  const auto* matrix = std::get_if<LentMatrix>(&graph);
  return matrix != nullptr && matrix->names.empty();
}

std::optional<std::size_t> Loan::graph_size() const {
  if (const auto* edges = std::get_if<LentEdges>(&graph))
    return edges->node_count + edges->from.size();
  if (const auto* matrix = std::get_if<LentMatrix>(&graph))
    return matrix->columns + matrix->offsets.size() + matrix->targets.size();
  return std::nullopt;
}

Context Loan::context() const {
  Context context;
  if (draw_cloud) {
    context.draw_cloud = [function = py::handle(*draw_cloud)](std::uint64_t seed) {
      const py::gil_scoped_acquire locked;
      const py::object drawn = function(seed);
      return network_from(std::get<LentMatrix>(drawn.cast<const Loan&>().graph), {}).graph;
    };
  }
  if (!std::holds_alternative<std::monostate>(graph)) {
    context.network = [this](const InputOptions& options) {
      const auto* edges = std::get_if<LentEdges>(&graph);
      return std::make_shared<Network>(edges != nullptr
                                           ? network_from(*edges, options)
                                           : network_from(std::get<LentMatrix>(graph), options));
    };
  }
  context.labels = [this](const std::string& source, const Network& network,
                          const LabelOptions& options) {
    const auto lent = labels.find(source);
    if (lent == labels.end()) return read_labels_with(source, network, options);
    if (const auto* file = std::get_if<TableFile>(&lent->second))
      return read_table_file(*file, source, network, options);
    if (!options.column.empty())
      throw UsageError(options.column_option + " applies only to a file or a DataFrame");
    return labels_from(std::get<LentLabels>(lent->second), source, network);
  };
  return context;
}

void bind_loans(py::module_& module) {
  py::enum_<LentLabels::Keys>(module, "Keys")
      .value("names", LentLabels::Keys::names)
      .value("none", LentLabels::Keys::none)
      .value("row_numbers", LentLabels::Keys::row_numbers);
  py::class_<Loan>(module, "Loan")
      .def(py::init())
      .def_readwrite("draw_cloud", &Loan::draw_cloud)
      .def("lend_edges", lend_edges)
      .def("describe_edges", describe_edges)
      .def("lend_layers", lend_layers)
      .def("read_graph", read_graph)
      .def("lend_matrix", lend_matrix)
      .def("lend_labels", lend_labels)
      .def("lend_table", [](Loan& loan, const std::string& source, std::string path) {
        loan.labels[source] = Loan::TableFile{std::move(path)};
      });
  py::class_<TableMeaning>(module, "TableMeaning")
      .def_readonly("matrix", &TableMeaning::matrix)
      .def_readonly("source", &TableMeaning::from)
      .def_readonly("target", &TableMeaning::to)
      .def_readonly("weight", &TableMeaning::weight)
      .def_readonly("direction", &TableMeaning::direction)
      .def_readonly("layer", &TableMeaning::layer)
      .def_readonly("notes", &TableMeaning::notes);
  using Values = std::map<std::string, OptionValue>;
  module.def("interpret_table", [](Names columns, Names row_names, std::vector<Names> rows,
                                   bool complete, const Values& options) {
    return interpret_table({std::move(columns), std::move(row_names), std::move(rows), complete},
                           input_options(options));
  });
  module.def("choose_weight", [](const Names& names, const Values& options) {
    return choose_weight_attribute(names, input_options(options));
  });
  module.def("declares_arc", declares_arc);
}

}  // namespace spinodal::python
