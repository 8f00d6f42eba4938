#include "cli/arguments.hpp"

#include <CLI/CLI.hpp>

#include <format>

#include "cli/help.hpp"
#include "cli/manual.hpp"
#include "frontend/options/suggestions.hpp"
#include "spinodal/errors.hpp"
#include "spinodal/output.hpp"
#include "text/join.hpp"

namespace spinodal {
namespace {

void print_text(const std::string& text) {
  OutputFile output("-");
  output.write(text);
  output.commit();
}

bool asks_for_help(const std::string& argument) {
  return argument == "help" || argument == "--help" || argument == "-h";
}

/// One spelling of an option, as CLI11 knows it.
struct Binding {
  std::string name;
  bool is_flag;
  const CLI::Option* parsed;
};

/// CLI11 only splits the words. The option list converts and checks them, for every caller alike.
std::vector<Binding> bind_options(CLI::App& app, const OptionSet& options) {
  std::vector<Binding> bindings;
  for (const Option& option : options.all()) {
    const std::string names = joined(spellings(option), ",");
    CLI::Option* parsed =
        option.is_flag() ? app.add_flag(names) : app.add_option(names)->type_name("value");
    if (option.is_flag()) {
      parsed->disable_flag_override();
    } else if (option.is_positional && option.repeats) {
      parsed->expected(1, -1)->allow_extra_args();
    }
    parsed->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    bindings.push_back({option.name, option.is_flag(), parsed});
    if (!option.negation.empty()) {
      bindings.push_back(
          {option.negation, true, app.add_flag("--" + option.negation)->disable_flag_override()});
    }
  }
  return bindings;
}

[[noreturn]] void refuse_unknown_option(std::string_view argument, const Command& command) {
  const OptionSet& options = command.options();
  std::string_view name = argument.substr(0, argument.find('='));
  name.remove_prefix(std::min(name.find_first_not_of('-'), name.size()));
  std::vector<std::string> meant = similar_names(name, options.names());
  for (std::string& known : meant) {
    const Option& option = *options.find(known);
    known = option.is_positional ? "the argument " + option.label() : std::format("--{}", known);
  }
  const std::string_view command_name = command.info().name;
  throw UsageError(std::format("{} takes no option '{}'{}", command_name, argument,
                               meant.empty()
                                   ? std::format("; see 'spinodal {} --help'", command_name)
                                   : did_you_mean(meant)));
}

/// An unknown option comes first, since its value is the likely cause of any further argument.
void refuse_extras(std::vector<std::string> extras, const Command& command) {
  std::erase(extras, "--");
  for (const std::string& extra : extras) {
    if (extra.size() > 1 && extra.starts_with('-')) refuse_unknown_option(extra, command);
  }
  if (extras.empty()) return;
  throw UsageError(std::format("{0} takes no further argument '{1}'; see 'spinodal {0} --help'",
                               command.info().name, extras.front()));
}

}  // namespace

Command* choose_command(std::vector<Command>& commands, const std::vector<std::string>& arguments) {
  if (arguments.empty()) throw UsageError("give a command\n\n" + program_help(commands));
  if (arguments.front() == "--version") {
    print_text(std::format("spinodal {}\n", version()));
    return nullptr;
  }
  if (arguments.front() == "--man" || arguments.front() == "--completion") {
    if (arguments.size() > 1) throw UsageError(arguments.front() + " takes no argument");
    print_text(arguments.front() == "--man" ? manual_page() : bash_completion());
    return nullptr;
  }
  const bool help = asks_for_help(arguments.front());
  if (help && arguments.size() == 1) {
    print_text(program_help(commands) + "\n");
    return nullptr;
  }
  const std::string& name = arguments[help ? 1 : 0];
  std::vector<std::string_view> names;
  for (Command& command : commands) {
    if (command.info().name == name) return &command;
    names.push_back(command.info().name);
  }
  throw UsageError(
      std::format("'{}' is no command; the first word is one of {}", name, joined(names, ", ")));
}

bool parse_options(Command& command, const std::vector<std::string>& arguments) {
  CLI::App app;
  app.allow_extras();
  const std::vector<Binding> bindings = bind_options(app, command.options());
  try {
    if (asks_for_help(arguments.front())) throw CLI::CallForHelp();
    // CLI11 takes the words last first.
    app.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend() - 1));
  } catch (const CLI::CallForHelp&) {
    print_text(command_help(command));
    return false;
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }
  refuse_extras(app.remaining(), command);
  for (const Binding& binding : bindings) {
    if (binding.parsed->count() == 0) continue;
    if (binding.is_flag) {
      command.options().assign(binding.name, true);
      continue;
    }
    for (const std::string& text : binding.parsed->results()) {
      command.options().set(binding.name, text);
    }
  }
  return true;
}

}  // namespace spinodal
