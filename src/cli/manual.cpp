#include "cli/manual.hpp"

#include <format>

#include "cli/help.hpp"
#include "commands/commands.hpp"
#include "frontend/outputs.hpp"
#include "text/join.hpp"

namespace spinodal {
namespace {

/// Calls visit(command) for each, with the options that the program adds.
template <class Visit>
void for_each_full_command(Visit visit) {
  OutputSettings settings;
  for (Command& command : all_commands()) {
    add_output_options(command, settings);
    visit(command);
  }
}

std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char letter : text) {
    if (letter == '-' || letter == '\\') escaped += '\\';
    escaped += letter == '\\' ? 'e' : letter;
  }
  return escaped;
}

std::string manual_section(const Command& command) {
  const CommandInfo& info = command.info();
  std::string entries;
  for (const Option& option : command.options().all()) {
    // The cores of the machine that makes the page are not those of its reader.
    const std::string meaning =
        option.name == "threads" ? option.help + " (default: every core)" : meaning_of(option);
    entries += std::format(".TP\n\\fB{}\\fR\n{}\n", roff(usage_of(option)), roff(meaning));
  }
  for (const Example& example : info.examples) {
    entries += std::format(".PP\n{}:\n.RS\nspinodal {} {}\n.RE\n", roff(example.purpose), info.name,
                           roff(example.arguments));
  }
  return std::format(".SS spinodal {}{}\n{}.\n{}", info.name, roff(synopsis_of(command.options())),
                     roff(info.purpose), entries);
}

std::string completion_case(const Command& command) {
  std::vector<std::string> every_name{"--help"};
  std::string values;
  for (const Option& option : command.options().all()) {
    if (option.is_positional) continue;
    const std::vector<std::string> names = spellings(option);
    every_name.append_range(names);
    if (!option.negation.empty()) every_name.push_back("--" + option.negation);
    if (option.words.empty()) continue;
    values +=
        std::format("        {}) words='{}' ;;\n", joined(names, " | "), joined(option.words, " "));
  }
  return std::format(
      "    {})\n      case $previous in\n{}        *) [[ $word == -* ]] && words='{}' ;;\n"
      "      esac ;;\n",
      command.info().name, values, joined(every_name, " "));
}

}  // namespace

std::string manual_page() {
  std::string sections;
  for_each_full_command([&](const Command& command) { sections += manual_section(command); });
  return std::format(R"(.TH SPINODAL 1 "" "spinodal {}" "User Commands"
.nh
.ad l
.SH NAME
spinodal \- find communities in graphs
.SH SYNOPSIS
.B spinodal
COMMAND [ARGUMENT...]
.br
.B spinodal
\-\-help | \-\-version | \-\-man | \-\-completion
.SH DESCRIPTION
Finds communities by minimising the Potts Hamiltonian.
The main table goes to standard output, and a short summary to standard error.
\fB\-\-man\fR prints this page, and \fB\-\-completion\fR a script for bash.
.SH COMMANDS
{}.SH EXIT STATUS
0 when done, 1 for wrong usage, 2 for bad input or too little memory, 3 when a result could not be
written, and 130 when interrupted.
)",
                     version(), sections);
}

std::string bash_completion() {
  std::vector<std::string_view> names;
  std::string cases;
  for_each_full_command([&](const Command& command) {
    names.push_back(command.info().name);
    cases += completion_case(command);
  });
  return std::format(R"(# Completion for spinodal. Where no word fits, the shell offers files.
_spinodal() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}} words=
  if ((COMP_CWORD == 1)); then
    words='{} --help --version --man --completion'
  else
    case ${{COMP_WORDS[1]}} in
{}    esac
  fi
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}}
complete -o default -F _spinodal spinodal
)",
                     joined(names, " "), cases);
}

}  // namespace spinodal
