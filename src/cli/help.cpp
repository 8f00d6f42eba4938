#include "cli/help.hpp"

#include <format>
#include <sstream>

#include "text/join.hpp"

namespace spinodal {
namespace {

constexpr std::size_t help_indent = 30;
constexpr std::size_t help_width = 100;

std::string help_row(const std::string& term, const std::string& meaning) {
  std::string text;
  std::string line = std::format("  {:<{}}", term, help_indent - 3);
  std::istringstream words(meaning);
  for (std::string word; words >> word;) {
    if (line.size() + 1 + word.size() > help_width) {
      text += std::exchange(line, std::string(help_indent - 1, ' ')) + "\n";
    }
    line += " " + word;
  }
  return text + line + "\n";
}

}  // namespace

std::string usage_of(const Option& option) {
  if (option.is_positional) return option.label() + (option.repeats ? "..." : "");
  std::vector<std::string> names = spellings(option);
  if (!option.negation.empty()) names.push_back("--" + option.negation);
  return std::format("{}{}{}", joined(names, ", "), option.is_flag() ? "" : " ",
                     option.placeholder);
}

std::string synopsis_of(const OptionSet& options) {
  std::string synopsis;
  for (const Option& option : options.all()) {
    if (option.is_required) {
      synopsis += " " + usage_of(option);
    } else if (option.is_positional) {
      synopsis += std::format(" [{}]", usage_of(option));
    }
  }
  return synopsis + " [OPTION...]";
}

std::string meaning_of(const Option& option) {
  std::string meaning = option.help;
  if (!option.words.empty()) meaning += std::format(": {}", joined(option.words, ", "));
  const Json preset = option.value();
  if (!option.is_flag() && !option.is_required && !preset.is_null()) {
    meaning += std::format(" (default {})", preset.text());
  }
  return meaning;
}

std::vector<std::string> spellings(const Option& option) {
  std::vector<std::string> names{option.label()};
  for (const std::string& alias : option.aliases) {
    if (alias.size() == 1) {
      names.insert(names.begin(), "-" + alias);
    } else {
      names.push_back("--" + alias);
    }
  }
  return names;
}

std::string program_help(const std::vector<Command>& commands) {
  std::string text =
      "Finds communities in graphs by minimising the Potts Hamiltonian.\n\n"
      "Usage: spinodal COMMAND [ARGUMENT...]\n\nCommands:\n";
  for (const Command& command : commands) {
    text += std::format("  {:<14}{}\n", command.info().name, command.info().purpose);
  }
  return text +
         "\n'spinodal COMMAND --help' gives options and examples; 'spinodal --version' the "
         "version.\n'spinodal --man' prints the manual page, and 'spinodal --completion' a script "
         "for bash.";
}

std::string command_help(const Command& command) {
  const CommandInfo& info = command.info();
  std::vector<std::pair<std::string, std::string>> sections;
  for (const Option& option : command.options().all()) {
    const std::string title = option.is_positional ? "Arguments" : option.group;
    auto section = std::ranges::find(sections, title, &decltype(sections)::value_type::first);
    if (section == sections.end()) section = sections.emplace(section, title, "");
    section->second += help_row(usage_of(option), meaning_of(option));
  }
  std::string text = std::format("{}.\n\nUsage: spinodal {}{}\n", info.purpose, info.name,
                                 synopsis_of(command.options()));
  for (const auto& [title, rows] : sections) text += std::format("\n{}:\n{}", title, rows);
  text += "\nExamples:\n";
  for (const Example& example : info.examples) {
    text +=
        std::format("  # {}\n  spinodal {} {}\n", example.purpose, info.name, example.arguments);
  }
  return text;
}

}  // namespace spinodal
