// spinodal._core: runs any command by name. Arrays cross as plain buffers, so the module is bound
// to no version of NumPy.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <charconv>
#include <chrono>
#include <future>
#include <variant>

#include "commands/commands.hpp"
#include "frontend/outputs.hpp"
#include "io/tables/column_words.hpp"
#include "io/tables/weights.hpp"
#include "python/lent.hpp"
#include "spinodal/errors.hpp"
#include "tasks/parallel.hpp"

namespace spinodal::python {
namespace {

namespace py = pybind11;

/// The array must be contiguous, and outlive the view.
template <class T>
std::span<const T> view_of(const py::buffer& array) {
  const py::buffer_info info = array.request();
  if (info.ndim != 1 || info.itemsize != sizeof(T)) throw py::type_error("wrong kind of array");
  return {static_cast<const T*>(info.ptr), static_cast<std::size_t>(info.size)};
}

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

Table edge_table(const Graph& graph) {
  Table::Integers sources;
  Table::Integers targets;
  graph.for_each_edge([&](NodeId from, NodeId to, double /*weight*/) {
    sources.push_back(from);
    targets.push_back(to);
  });
  return std::move(Table().add("source", std::move(sources)).add("target", std::move(targets)));
}

/// Python runs signal handlers only on its own thread, so the work goes to another. An exception
/// from a handler sets the flag, and is raised once the work has stopped.
Outcome answering_signals(const std::function<Outcome()>& work, std::atomic<bool>& interrupt) {
  std::future<Outcome> outcome = std::async(std::launch::async, work);
  const auto done_soon = [&] {
    const py::gil_scoped_release unlocked;
    return outcome.wait_for(std::chrono::milliseconds(20)) == std::future_status::ready;
  };
  for (bool done = false; !done;) {
    done = done_soon();
    if (!interrupt && PyErr_CheckSignals() != 0) interrupt = true;
  }
  if (interrupt) throw py::error_already_set();
  return outcome.get();
}

Command command_named(std::string_view name) {
  for (Command& command : all_commands()) {
    if (command.info().name == name) return std::move(command);
  }
  throw UsageError("'" + std::string(name) + "' is no command");
}

/// One run of a command: set its options, lend what is in memory, and run it.
class Call {
 public:
  explicit Call(std::string_view name) : command_(command_named(name)) {
    add_output_options(command_, files_);
    context_.watch_interrupt = [this] { return &interrupt_; };
    context_.labels = [this](const std::string& source, const Network& network) {
      const auto lent = labels_.find(source);
      return lent == labels_.end() ? read_labels(source, network)
                                   : labels_from(lent->second, source, network);
    };
  }

  [[nodiscard]] std::string kind_of(const std::string& name) const {
    const Option* option = command_.options().find(name);
    if (option == nullptr) {
      throw py::type_error(std::string(command_.info().name) + " takes no option '" + name + "'");
    }
    if (option->path == Option::Path::output_table) return "table";
    if (option->path == Option::Path::input) return "file";
    if (option->is_flag()) return "flag";
    return option->repeats ? "repeated" : "value";
  }

  void set(const std::string& name, const std::string& text) { command_.options().set(name, text); }

  template <class Lent>
  void lend_graph(Lent lent) {
    numbered_ = lent.names.empty();
    context_.network = [lent = std::move(lent)](const InputOptions& options) {
      return std::make_shared<Network>(network_from(lent, options));
    };
  }

  void lend_labels(const std::string& source, LentLabels lent) {
    labels_[source] = std::move(lent);
  }

  /// The summary as JSON, the text, the main table and the others.
  py::tuple run() {
    Outcome outcome = answering_signals([this] { return run_and_write(); }, interrupt_);
    if (command_.info().output == MainOutput::edges) {
      numbered_ = true;
      outcome.extra_tables["edges"] = edge_table(outcome.network->graph);
    }
    py::dict tables;
    for (const auto& [name, table] : outcome.extra_tables) {
      tables[py::str(name)] = to_columns(table, numbered_);
    }
    return py::make_tuple(outcome.summary.dump(), py::bytes(outcome.text),
                          to_columns(outcome.table, numbered_), tables);
  }

 private:
  Outcome run_and_write() {
    command_.check(context_);
    Outputs outputs(command_, files_);
    Outcome outcome = command_.run(context_);
    if (!interrupt_) with_threads(command_.threads(), [&] { outputs.write(outcome); });
    return outcome;
  }

  Command command_;
  OutputSettings files_{.prints_table = false};
  Context context_;
  std::map<std::string, LentLabels> labels_;
  std::atomic<bool> interrupt_ = false;
  bool numbered_ = false;
};

using Names = std::vector<std::string>;

void lend_edges(Call& call, NodeId count, Names names, const py::buffer& from, const py::buffer& to,
                const py::buffer& weights, std::vector<std::uint8_t> sides, bool directed) {
  call.lend_graph(LentEdges{count, std::move(names), view_of<NodeId>(from), view_of<NodeId>(to),
                            view_of<double>(weights), std::move(sides), directed});
}

void lend_matrix(Call& call, NodeId columns, Names names, const py::buffer& offsets,
                 const py::buffer& targets, const py::buffer& weights) {
  call.lend_graph(LentMatrix{
      {view_of<std::size_t>(offsets), view_of<NodeId>(targets), view_of<double>(weights)},
      columns,
      std::move(names)});
}

void lend_labels(Call& call, const std::string& source, std::optional<Names> names,
                 std::vector<std::optional<int>> sides, Names labels) {
  call.lend_labels(source, {std::move(names), std::move(sides), std::move(labels)});
}

std::pair<std::size_t, std::size_t> end_columns(const Names& header) {
  const io::EndColumns ends = io::find_end_columns(header).value_or(io::EndColumns());
  return {ends.from, ends.to};
}

}  // namespace
}  // namespace spinodal::python

PYBIND11_MODULE(_core, module) {
  using namespace spinodal;
  using namespace spinodal::python;
  module.attr("version") = version();
  py::register_exception<UsageError>(module, "UsageError", PyExc_ValueError);
  py::register_exception<InputError>(module, "InputError", PyExc_ValueError);
  py::register_exception<OutputError>(module, "OutputError", PyExc_OSError);
  module.def("end_columns", end_columns).def("weight_rank", io::weight_rank);
  module.def("are_times",
             [](const std::vector<double>& values) { return io::look_like_unix_times(values); });
  py::class_<Call>(module, "Call")
      .def(py::init<std::string_view>())
      .def("kind_of", &Call::kind_of)
      .def("set", &Call::set)
      .def("lend_edges", lend_edges, py::keep_alive<1, 4>(), py::keep_alive<1, 5>(),
           py::keep_alive<1, 6>())
      .def("lend_matrix", lend_matrix, py::keep_alive<1, 4>(), py::keep_alive<1, 5>(),
           py::keep_alive<1, 6>())
      .def("lend_labels", lend_labels)
      .def("run", &Call::run);
}
