// The table of commands. Each function makes a command with its default settings.
#pragma once

#include <array>
#include <vector>

#include "frontend/command.hpp"

namespace spinodal {

Command detect_command();
Command score_command();
Command compare_command();
Command cheeger_command();
Command local_command();
Command sample_command();
Command scan_command();
Command hierarchy_command();
Command significance_command();
Command bound_command();
Command bench_command();
Command generate_command();

/// In the order of the help.
inline constexpr std::array command_makers{detect_command,  score_command,     compare_command,
                                           cheeger_command, local_command,     sample_command,
                                           scan_command,    hierarchy_command, significance_command,
                                           bound_command,   bench_command,     generate_command};

inline std::vector<Command> all_commands() {
  std::vector<Command> commands;
  commands.reserve(command_makers.size());
  for (const auto make : command_makers) commands.push_back(make());
  return commands;
}

}  // namespace spinodal
