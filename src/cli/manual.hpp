// The manual page and shell completion, made from the commands' option lists.
#pragma once

#include <string>

namespace spinodal {

/// In roff.
std::string manual_page();

std::string bash_completion();

}  // namespace spinodal
