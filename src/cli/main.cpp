#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <functional>
#include <new>
#include <optional>

#include "cli/arguments.hpp"
#include "cli/launch.hpp"
#include "cli/progress_bar.hpp"
#include "cli/signals.hpp"
#include "commands/commands.hpp"
#include "frontend/outputs.hpp"
#include "io/write/temporary_file.hpp"
#include "spinodal/errors.hpp"
#include "tasks/parallel.hpp"

namespace spinodal {
namespace {

enum ExitStatus { done = 0, wrong_usage = 1, bad_input = 2, could_not_write = 3 };

int run_command(Command& command, const OutputSettings& settings, Launch& launch) {
  command.check();
  std::optional<Outputs> outputs;
  if (launch.leads()) outputs.emplace(command, settings);
  ProgressBar bar;
  Context context{.watch_interrupt = defer_interrupt};
  if (!settings.quiet && launch.leads()) {
    context.on_progress = [&](const Progress& progress) { bar.show(progress); };
  }
  const Outcome outcome = launch.run(command, context);
  if (!outputs) return done;
  bar.clear();
  // Stopping in the middle would leave half a table behind.
  defer_interrupt();
  with_threads(command.threads(), [&] { outputs->write(outcome); });
  if (!settings.quiet) std::fputs(outcome.text.c_str(), stderr);
  return launch.interrupted_by() != 0 ? status_after(launch.interrupted_by()) : done;
}

int run_program(const std::vector<std::string>& arguments, Launch& launch) {
  launch.join(arguments);
  std::vector<Command> commands = all_commands();
  Command* command = choose_command(commands, arguments);
  if (command == nullptr) return done;
  OutputSettings settings;
  settings.may_align = !launch.relayed();
  add_output_options(*command, settings);
  return parse_options(*command, arguments) ? run_command(*command, settings, launch) : done;
}

/// Calls report(status, message) for the exception that is being handled.
int report_failure(auto report) {
  try {
    throw;
  } catch (const UsageError& error) {
    return report(wrong_usage, error.what());
  } catch (const OutputError& error) {
    return report(could_not_write, error.what());
  } catch (const std::bad_alloc&) {
    return report(bad_input, "out of memory");
  } catch (const std::exception& error) {
    return report(bad_input, error.what());
  }
}

/// Memory can run out where nothing may catch, as in oneTBB's own threads.
[[noreturn]] void end_on_uncaught_exception() {
  if (!std::current_exception()) std::abort();
  _exit(report_failure([](int status, const char* message) {
    io::remove_all_temporary_files();
    std::fprintf(stderr, "spinodal: %s\n", message);
    return status;
  }));
}

}  // namespace
}  // namespace spinodal

int main(int count, char** words) {
  using namespace spinodal;
  install_signal_handlers();
  std::set_terminate(end_on_uncaught_exception);
  Launch launch;
  try {
    return run_program({words + 1, words + count}, launch);
  } catch (const std::exception&) {
    return report_failure(std::bind_front(&Launch::fail, &launch));
  }
}
