// spinodal._core: runs any command by name, and describes its options.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <chrono>
#include <future>
#include <mutex>

#include "commands/commands.hpp"
#include "frontend/options/suggestions.hpp"
#include "frontend/outputs.hpp"
#include "python/adjacency.hpp"
#include "python/lent.hpp"
#include "python/results.hpp"
#include "spinodal/errors.hpp"
#include "tasks/parallel.hpp"

namespace spinodal::python {
namespace {

namespace py = pybind11;

constexpr auto time_between_looks = std::chrono::milliseconds(20);
/// One descent over so many nodes and edges ends before Python would first look for a signal.
constexpr std::size_t largest_brief_graph = 20'000;

const std::vector<std::string_view>& command_names() {
  static const auto names =
      all_commands() | std::views::transform([](const Command& each) { return each.info().name; }) |
      std::ranges::to<std::vector>();
  return names;
}

Command command_named(std::string_view name) {
  const auto place = std::ranges::find(command_names(), name) - command_names().begin();
  if (place == std::ssize(command_names())) {
    throw UsageError("'" + std::string(name) + "' is no command");
  }
  return command_makers.at(static_cast<std::size_t>(place))();
}

/// One run of a command: assign its options, and run it on what Python lends.
class Call {
 public:
  explicit Call(std::string_view name) : command_(command_named(name)) {
    add_output_options(command_, files_);
  }

  [[nodiscard]] const CommandInfo& info() const { return command_.info(); }
  [[nodiscard]] OptionSet& options() { return command_.options(); }

  /// Calls watch(fraction, best energy) now and then. Returns the result, and the exception that
  /// stopped the work early if there was one. The result is then the best so far, or None.
  py::tuple run(const Loan& loan, const py::function& watch) {
    Context context = loan.context();
    if (is_brief(loan)) return py::make_tuple(found(unlocked(context), loan), py::none());

    context.watch_interrupt = [this] { return &interrupt_; };
    context.on_progress = [this](const Progress& progress) {
      const std::scoped_lock lock(reporting_);
      progress_ = progress;
    };
    // Python runs signal handlers only on its own thread, so the work goes to another.
    std::future<Outcome> outcome =
        std::async(std::launch::async, [&] { return run_and_write(context); });
    const py::object stop = wait_for(outcome, watch);
    try {
      return py::make_tuple(found(outcome.get(), loan), stop);
    } catch (const std::exception&) {
      if (stop.is_none()) throw;
      return py::make_tuple(py::none(), stop);
    }
  }

 private:
  /// Such work needs no watching, and may take less time than starting a thread does.
  [[nodiscard]] bool is_brief(const Loan& loan) const {
    const OptionSet& all = command_.options();
    const auto given = [&](std::string_view name) { return all.given(name); };
    return info().name == "detect" && all.text_given("effort") == "fast" &&
           loan.graph_size().value_or(largest_brief_graph) < largest_brief_graph &&
           std::ranges::none_of(std::array{"time-limit", "work", "sweeps", "method"}, given);
  }

  Outcome unlocked(const Context& context) {
    const py::gil_scoped_release released;
    return run_and_write(context);
  }

  /// The first exception from a signal handler or from `watch` sets the flag, and is returned.
  py::object wait_for(const std::future<Outcome>& outcome, const py::function& watch) {
    py::object stop = py::none();
    for (bool done = false; !done;) {
      Progress progress;
      {
        const py::gil_scoped_release released;
        done = outcome.wait_for(time_between_looks) == std::future_status::ready;
        const std::scoped_lock lock(reporting_);
        progress = progress_;
      }
      try {
        if (PyErr_CheckSignals() != 0) throw py::error_already_set();
        if (!done && !interrupt_) watch(progress.fraction, progress.best_energy);
      } catch (const py::error_already_set& error) {
        if (!interrupt_.exchange(true)) stop = error.value();
      }
    }
    return stop;
  }

  Outcome run_and_write(const Context& context) {
    command_.check(context);
    Outputs outputs(command_, files_);
    Outcome outcome = command_.run(context);
    if (!interrupt_) with_threads(command_.threads(), [&] { outputs.write(outcome); });
    return outcome;
  }

  [[nodiscard]] Found found(Outcome outcome, const Loan& loan) const {
    const bool makes_graph = info().output == MainOutput::edges;
    if (makes_graph) outcome.extra_tables["edges"] = edge_table(outcome.network->graph);
    return {std::move(outcome), makes_graph || loan.is_numbered()};
  }

  Command command_;
  OutputSettings files_{.prints_table = false};
  std::atomic<bool> interrupt_ = false;
  std::mutex reporting_;
  Progress progress_;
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
      .def_readonly("placeholder", &Option::placeholder)
      .def_readonly("help", &Option::help)
      .def_readonly("condition", &Option::condition)
      .def_readonly("type", &Option::type)
      .def_readonly("words", &Option::words)
      .def_readonly("aliases", &Option::aliases)
      .def_readonly("negation", &Option::negation)
      .def_readonly("repeats", &Option::repeats)
      .def_readonly("is_positional", &Option::is_positional)
      .def_readonly("is_required", &Option::is_required)
      .def_property_readonly("json", [](const Option& option) { return option.value().dump(); })
      .def_property_readonly(
          "is_input", [](const Option& option) { return option.path == Option::Path::input; })
      .def_property_readonly("is_table", [](const Option& option) {
        return option.path == Option::Path::output_table;
      });
  module.def("similar_names", [](std::string_view unknown, const std::vector<std::string>& known) {
    return similar_names(unknown, known);
  });
}

void bind_calls(py::module_& module) {
  module.attr("commands") = command_names();
  py::class_<Call>(module, "Call")
      .def(py::init<std::string_view>())
      .def_property_readonly("purpose", [](const Call& call) { return call.info().purpose; })
      .def(
          "options",
          [](Call& call) {
            std::vector<const Option*> options;
            for (const Option& option : call.options().all()) options.push_back(&option);
            return options;
          },
          py::return_value_policy::reference_internal)
      .def("assign", [](Call& call, std::string_view name,
                        const OptionValue& value) { call.options().assign(name, value); })
      .def("run", &Call::run);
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
  bind_adjacency(module);
  bind_results(module);
  bind_calls(module);
}
