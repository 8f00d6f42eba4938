#pragma once

#include <string>
#include <vector>

#include "frontend/command.hpp"

namespace spinodal {

/// "-o" and "--output"; "GRAPH" for a positional argument. A negation is not among them.
std::vector<std::string> spellings(const Option& option);

/// "-o, --output FILE".
std::string usage_of(const Option& option);
/// What follows the command's name: " GRAPH [PARTITION] [OPTION...]".
std::string synopsis_of(const OptionSet& options);
/// The option's help, with its choices and its default.
std::string meaning_of(const Option& option);

/// Without a final line end.
std::string program_help(const std::vector<Command>& commands);

/// Call it before options are set, while they hold their defaults.
std::string command_help(const Command& command);

}  // namespace spinodal
