#include <cstdio>
#include <exception>
#include <new>

#include "cli/arguments.hpp"
#include "cli/outputs.hpp"
#include "cli/progress_bar.hpp"
#include "cli/signals.hpp"
#include "commands/commands.hpp"
#include "spinodal/errors.hpp"
#include "tasks/parallel.hpp"

namespace spinodal {
namespace {

enum ExitStatus { done = 0, wrong_usage = 1, bad_input = 2, could_not_write = 3 };

int run_command(Command& command, const OutputSettings& settings) {
  command.check();
  Outputs outputs(command, settings);
  ProgressBar bar;
  Context context{.watch_interrupt = defer_interrupt};
  if (!settings.quiet) context.on_progress = [&](const Progress& progress) { bar.show(progress); };
  const Outcome outcome = command.run(context);
  bar.clear();
  // Stopping in the middle would leave half a table behind.
  defer_interrupt();
  with_threads(command.threads(), [&] { outputs.write(outcome); });
  if (!settings.quiet) std::fputs(outcome.text.c_str(), stderr);
  return was_interrupted() ? interrupted_status : done;
}

int run_program(const std::vector<std::string>& arguments) {
  std::vector<Command> commands = all_commands();
  Command* command = choose_command(commands, arguments);
  if (command == nullptr) return done;
  OutputSettings settings;
  add_output_options(*command, settings);
  return parse_options(*command, arguments) ? run_command(*command, settings) : done;
}

int fail_with(ExitStatus status, const char* message) {
  std::fprintf(stderr, "spinodal: %s\n", message);
  return status;
}

}  // namespace
}  // namespace spinodal

int main(int count, char** words) {
  using namespace spinodal;
  install_signal_handlers();
  try {
    return run_program({words + 1, words + count});
  } catch (const UsageError& error) {
    return fail_with(wrong_usage, error.what());
  } catch (const OutputError& error) {
    return fail_with(could_not_write, error.what());
  } catch (const std::bad_alloc&) {
    return fail_with(bad_input, "out of memory");
  } catch (const std::exception& error) {
    return fail_with(bad_input, error.what());
  }
}
