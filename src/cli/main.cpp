#include <cstdio>
#include <exception>
#include <new>
#include <optional>

#include "cli/arguments.hpp"
#include "cli/launch.hpp"
#include "cli/progress_bar.hpp"
#include "cli/signals.hpp"
#include "commands/commands.hpp"
#include "frontend/outputs.hpp"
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
  return launch.interrupted() ? interrupted_status : done;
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

}  // namespace
}  // namespace spinodal

int main(int count, char** words) {
  using namespace spinodal;
  install_signal_handlers();
  Launch launch;
  try {
    return run_program({words + 1, words + count}, launch);
  } catch (const UsageError& error) {
    return launch.fail(wrong_usage, error.what());
  } catch (const OutputError& error) {
    return launch.fail(could_not_write, error.what());
  } catch (const std::bad_alloc&) {
    return launch.fail(bad_input, "out of memory");
  } catch (const std::exception& error) {
    return launch.fail(bad_input, error.what());
  }
}
