// The table of commands. Each function makes a command with its default settings.
#pragma once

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
Command bench_command();
Command generate_command();

/// In the order of the help.
inline std::vector<Command> all_commands() {
  std::vector<Command> commands;
  commands.push_back(detect_command());
  commands.push_back(score_command());
  commands.push_back(compare_command());
  commands.push_back(cheeger_command());
  commands.push_back(local_command());
  commands.push_back(sample_command());
  commands.push_back(scan_command());
  commands.push_back(hierarchy_command());
  commands.push_back(significance_command());
  commands.push_back(bench_command());
  commands.push_back(generate_command());
  return commands;
}

}  // namespace spinodal
