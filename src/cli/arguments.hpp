// The command line and its help, made from the commands' option lists. Both functions take the
// arguments after the program's name, and throw UsageError.
#pragma once

#include <string>
#include <vector>

#include "frontend/command.hpp"

namespace spinodal {

/// The command that the arguments name, or null after answering --help or --version.
Command* choose_command(std::vector<Command>& commands, const std::vector<std::string>& arguments);

/// Sets the command's options, or returns false after answering --help.
bool parse_options(Command& command, const std::vector<std::string>& arguments);

}  // namespace spinodal
