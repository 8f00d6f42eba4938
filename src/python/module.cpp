// spinodal._core: runs any command by name, and describes its options.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <charconv>
#include <chrono>
#include <future>
#include <variant>

#include "commands/commands.hpp"
#include "frontend/options/suggestions.hpp"
#include "frontend/outputs.hpp"
#include "python/lent.hpp"
#include "spinodal/errors.hpp"
#include "tasks/parallel.hpp"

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

/// One run of a command: assign its options, and run it on what Python lends.
class Call {
 public:
  explicit Call(std::string_view name) : command_(command_named(name)) {
    add_output_options(command_, files_);
  }

  [[nodiscard]] OptionSet& options() { return command_.options(); }

  /// The summary as JSON, the text, the main table, the others, and any note on names that look
  /// alike.
  py::tuple run(const Loan& loan) {
    Context context = loan.context();
    context.watch_interrupt = [this] { return &interrupt_; };
    Outcome outcome = answering_signals([&] { return run_and_write(context); }, interrupt_);
    const bool makes_graph = command_.info().output == MainOutput::edges;
    if (makes_graph) outcome.extra_tables["edges"] = edge_table(outcome.network->graph);
    const bool numbered = makes_graph || loan.is_numbered();
    py::dict tables;
    for (const auto& [name, table] : outcome.extra_tables) {
      tables[py::str(name)] = to_columns(table, numbered);
    }
    return py::make_tuple(outcome.summary.dump(), py::bytes(outcome.text),
                          to_columns(outcome.table, numbered), tables, look_alikes(outcome));
  }

 private:
  Outcome run_and_write(const Context& context) {
    command_.check(context);
    Outputs outputs(command_, files_);
    Outcome outcome = command_.run(context);
    if (!interrupt_) with_threads(command_.threads(), [&] { outputs.write(outcome); });
    return outcome;
  }

  static std::optional<std::string> look_alikes(const Outcome& outcome) {
    if (!outcome.network || outcome.network->report.notes.empty()) return std::nullopt;
    return look_alike_note(outcome.network->names);
  }

  Command command_;
  OutputSettings files_{.prints_table = false};
  std::atomic<bool> interrupt_ = false;
};

void bind_options(py::module_& module) {
  py::enum_<Option::Type>(module, "Type")
      .value("flag", Option::Type::flag)
      .value("integer", Option::Type::integer)
      .value("real", Option::Type::real)
      .value("word", Option::Type::word)
      .value("text", Option::Type::text)
      .value("list", Option::Type::list);
  py::class_<Option>(module, "Option")
      .def_readonly("name", &Option::name)
      .def_readonly("type", &Option::type)
      .def_readonly("words", &Option::words)
      .def_readonly("negation", &Option::negation)
      .def_readonly("repeats", &Option::repeats)
      .def_property_readonly(
          "is_input", [](const Option& option) { return option.path == Option::Path::input; })
      .def_property_readonly("is_table", [](const Option& option) {
        return option.path == Option::Path::output_table;
      });
  module.def("similar_names", [](std::string_view unknown, const std::vector<std::string>& known) {
    return similar_names(unknown, known);
  });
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
  py::register_exception<OptionTypeError>(module, "OptionTypeError", PyExc_TypeError);
  bind_options(module);
  bind_loans(module);
  py::class_<Call>(module, "Call")
      .def(py::init<std::string_view>())
      .def("names", [](Call& call) { return call.options().names(); })
      .def(
          "find", [](Call& call, std::string_view name) { return call.options().find(name); },
          py::return_value_policy::reference_internal)
      .def("assign", [](Call& call, std::string_view name,
                        const OptionValue& value) { call.options().assign(name, value); })
      .def("run", &Call::run);
}
