#pragma once

#include <filesystem>
#include <string_view>

#include "frontend/options/options.hpp"

namespace spinodal {

/// For a file that a command writes in a folder: no option names it, so the program's own check for
/// clashes does not see it. Throws UsageError if it is also an input or another output.
void refuse_replacing(const std::filesystem::path& file, std::string_view folder_option,
                      const OptionSet& options);

}  // namespace spinodal
